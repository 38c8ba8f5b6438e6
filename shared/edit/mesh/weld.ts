import { type FacePlan, rebuildFaces } from '../../model/faces';
import { type Attribute, type Mesh, vertexCount } from '../../model/mesh';
import { influencesOf } from '../../model/skin';
import { compact, hashSlots, pick, renumberVertices } from '../../model/vertices';
import type { Piece } from './change-meshes';

const SAME_VALUE = 1e-5;
/** Cells this many tolerances wide leave few vertices near enough to a wall to look next door. */
const CELL_TOLERANCES = 64;

const SAMPLES = 101;

/** The median of some evenly spaced sizes that are not zero. Unlike bounds, it takes no notice of a wild vertex. */
function typical(count: number, sizeAt: (at: number) => number): number {
  const sizes = Array.from({ length: Math.min(count, SAMPLES) }, (_, at) => sizeAt(Math.floor(at * Math.max(1, count / SAMPLES))))
    .filter((size) => size > 0 && size < Infinity)
    .sort((a, b) => a - b);
  return sizes[(sizes.length - 1) >> 1] ?? 0;
}

function typicalReach(positions: Float64Array): number {
  return typical(positions.length / 3, (vertex) => Math.hypot(...positions.subarray(vertex * 3, vertex * 3 + 3)));
}

/** Two millionths of the usual distance from the origin, which is about what a text file rounds to, and far less than an edge. */
export function defaultTolerance({ positions, faceStarts, corners }: Mesh): number {
  const edge = typical(faceStarts.length - 1, (face) => {
    const [a, b] = [corners[faceStarts[face]] * 3, corners[faceStarts[face] + 1] * 3];
    return Math.hypot(...[0, 1, 2].map((k) => positions[a + k] - positions[b + k]));
  });
  return Math.min(typicalReach(positions) * 2e-6, edge * 1e-3);
}

/** For each vertex, the first one within `tolerance` that `isAlike` accepts. */
function firstsWithin(positions: Float64Array, tolerance: number, isAlike: (a: number, b: number) => boolean): Uint32Array {
  const firsts = new Uint32Array(positions.length / 3);
  const slots = hashSlots(firsts.length);
  const mask = slots.length - 1;
  const perCell = 1 / Math.max(tolerance * CELL_TOLERANCES, (typicalReach(positions) || 1) * 2 ** -16);
  const reach = tolerance * perCell;
  const slotOf = (x: number, y: number, z: number): number => {
    const hash = Math.imul(x, 0x9e3779b1) ^ Math.imul(y, 0x85ebca6b) ^ Math.imul(z, 0xc2b2ae35);
    return (hash ^ (hash >>> 15)) & mask;
  };
  const search = (first: number, vertex: number): number => {
    for (let slot = first; slots[slot] >= 0; slot = (slot + 1) & mask) {
      const other = slots[slot];
      const dx = positions[other * 3] - positions[vertex * 3];
      const dy = positions[other * 3 + 1] - positions[vertex * 3 + 1];
      const dz = positions[other * 3 + 2] - positions[vertex * 3 + 2];
      if (dx * dx + dy * dy + dz * dz <= tolerance * tolerance && isAlike(other, vertex)) return other;
    }
    return -1;
  };
  for (let vertex = 0; vertex < firsts.length; vertex++) {
    // The shift keeps round numbers, which models are full of, away from the walls.
    const x = positions[vertex * 3] * perCell + 0.37;
    const y = positions[vertex * 3 + 1] * perCell + 0.37;
    const z = positions[vertex * 3 + 2] * perCell + 0.37;
    firsts[vertex] = vertex;
    // A vertex that is wildly far out, or not a number, has no cell and stays alone.
    if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) < 2 ** 52)) continue;
    let found = -1;
    for (let i = Math.floor(x - reach); i <= x + reach && found < 0; i++) {
      for (let j = Math.floor(y - reach); j <= y + reach && found < 0; j++) {
        for (let k = Math.floor(z - reach); k <= z + reach && found < 0; k++) found = search(slotOf(i, j, k), vertex);
      }
    }
    if (found >= 0) {
      firsts[vertex] = found;
      continue;
    }
    let slot = slotOf(Math.floor(x), Math.floor(y), Math.floor(z));
    while (slots[slot] >= 0) slot = (slot + 1) & mask;
    slots[slot] = vertex;
  }
  return firsts;
}

function agrees({ values, width }: Pick<Attribute, 'values' | 'width'>, a: number, b: number): boolean {
  for (let k = 0; k < width; k++) {
    const first = values[a * width + k];
    const second = values[b * width + k];
    if (Math.abs(first - second) > SAME_VALUE || Number.isNaN(first) !== Number.isNaN(second)) return false;
  }
  return true;
}

/**
 * Joins vertices that lie within `tolerance` and have the same UVs, colours and weights. Normals do
 * not keep vertices apart, since both formats index them separately. `shots` are other positions
 * that the vertices take, which have to agree as well.
 */
export function weld(mesh: Mesh, tolerance: number, shots: readonly Float64Array[] = []): Piece {
  const isFree = ({ meaning, packing }: Attribute): boolean => meaning === 'normal' && !packing;
  const binding = [
    ...mesh.attributes.filter((each) => !each.indices && !isFree(each)),
    ...shots.map((values) => ({ values, width: 3 })),
  ];
  const influences = mesh.skin && influencesOf(mesh);
  const isAlike = (a: number, b: number): boolean => {
    for (let at = 0; at < binding.length; at++) if (!agrees(binding[at], a, b)) return false;
    if (!influences) return true;
    const { starts, joints, weights } = influences;
    const count = starts[a + 1] - starts[a];
    if (count !== starts[b + 1] - starts[b]) return false;
    for (let k = 0; k < count; k++) {
      if (
        joints[starts[a] + k] !== joints[starts[b] + k] ||
        Math.abs(weights[starts[a] + k] - weights[starts[b] + k]) > SAME_VALUE
      )
        return false;
    }
    return true;
  };
  const firsts = firstsWithin(mesh.positions, tolerance, isAlike);
  const { kept, indices } = compact(firsts, vertexCount(mesh));
  if (kept.length === firsts.length) return { mesh };

  const needsIndices = (each: Attribute): boolean =>
    !each.indices && isFree(each) && firsts.some((first, vertex) => first !== vertex && !agrees(each, first, vertex));
  const attributes = mesh.attributes.map((each) => (needsIndices(each) ? { ...each, indices: mesh.corners } : each));
  const welded = renumberVertices({ ...mesh, attributes }, kept, pick(indices, mesh.corners));
  return { ...welded, mesh: withoutCollapsedCorners(welded.mesh) };
}

/** Drops each corner that repeats the one before, and the faces that are then no longer polygons. */
export function withoutCollapsedCorners(mesh: Mesh): Mesh {
  const { faceStarts, corners } = mesh;
  const plan = {
    faceStarts: new Uint32Array(faceStarts.length),
    corners: new Uint32Array(corners.length),
    faces: new Uint32Array(faceStarts.length),
  };
  let [faces, total] = [0, 0];
  for (let face = 0; face < faceStarts.length - 1; face++) {
    const end = faceStarts[face + 1];
    for (let corner = faceStarts[face]; corner < end; corner++) {
      if (corners[corner] !== corners[corner + 1 < end ? corner + 1 : faceStarts[face]]) plan.corners[total++] = corner;
    }
    if (total - plan.faceStarts[faces] < Math.min(3, end - faceStarts[face])) total = plan.faceStarts[faces];
    else {
      plan.faces[faces++] = face;
      plan.faceStarts[faces] = total;
    }
  }
  const trimmed: FacePlan = {
    faceStarts: plan.faceStarts.subarray(0, faces + 1),
    corners: plan.corners.subarray(0, total),
    faces: plan.faces.subarray(0, faces),
  };
  return total === corners.length ? mesh : rebuildFaces(mesh, trimmed);
}
