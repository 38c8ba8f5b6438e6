import { type Accessor, type Document, type Mesh as GltfMesh, Primitive } from '@gltf-transform/core';
import type { UvMatrix } from '../../model/appearance';
import { transformPoints } from '../../model/matrix';
import { type Mesh, reverseWinding, triangleStarts } from '../../model/mesh';
import type { Shape } from '../../model/model';
import { influencesOf } from '../../model/skin';
import { type Surface, surfaceOf } from '../../model/surface';
import type { AddAccessor } from './accessors';
import { clampUnit, toLinear } from './colours';
import type { WrittenMaterial } from './write-materials';

export interface MeshOptions {
  materialAt(slot: number): WrittenMaterial;
  /** glTF turns triangles over under a mirroring node and Direct3D does not, so these are turned first. */
  readonly mirrored: boolean;
  /** For a skinned mesh, the place in its glTF skin of each of its joints. */
  readonly jointPlaces?: readonly number[];
  /** Whole sets of positions, to become morph targets. */
  readonly shots?: readonly Float64Array[];
}

/** Nothing for a mesh without triangles, which glTF does not allow. */
export function writeMesh(gltf: Document, add: AddAccessor, mesh: Mesh, options: MeshOptions): GltfMesh | undefined {
  const surface = surfaceOf(mesh);
  const { positions, normals, uvSets, colours, indices, sourceVertices } = surface;
  if (indices.length === 0) return undefined;
  if (options.mirrored) reverseWinding(triangleStarts(indices.length / 3), indices);

  const attributes = new Map<string, Accessor>([
    ['POSITION', add('VEC3', positions)],
    ['NORMAL', add('VEC3', normals)],
    ...uvSets.map((uvs, set): [string, Accessor] => [`TEXCOORD_${set}`, add('VEC2', uvs)]),
  ]);
  if (colours)
    attributes.set(
      'COLOR_0',
      add(
        'VEC4',
        colours.map((value, at) => (at % 4 < 3 ? toLinear(value) : clampUnit(value))),
      ),
    );
  for (const [set, { joints, weights }] of (options.jointPlaces
    ? weightSets(mesh, surface, options.jointPlaces)
    : []
  ).entries()) {
    attributes.set(`JOINTS_${set}`, add('VEC4', joints)).set(`WEIGHTS_${set}`, add('VEC4', weights));
  }
  const targets = (options.shots ?? []).map((shot) =>
    add(
      'VEC3',
      positions.map((rest, at) => shot[sourceVertices[Math.floor(at / 3)] * 3 + (at % 3)] - rest),
    ),
  );

  const written = gltf.createMesh(mesh.name).setWeights(targets.map(() => 0));
  const placedUvs = new Map<UvMatrix | undefined, Accessor>();
  for (const { slot, start, count } of surface.groups) {
    const { material, textured, uvMatrix } = options.materialAt(slot);
    const own = indices.subarray(start, start + count);
    const primitive = gltf
      .createPrimitive()
      .setMaterial(material)
      .setIndices(add('SCALAR', sourceVertices.length < 0xffff ? new Uint16Array(own) : own.slice()));
    for (const [name, accessor] of attributes) primitive.setAttribute(name, accessor);
    if (uvSets.length ? uvMatrix : textured) {
      const uvs =
        placedUvs.get(uvMatrix) ?? add('VEC2', placed(uvSets[0] ?? new Float32Array(sourceVertices.length * 2), uvMatrix));
      placedUvs.set(uvMatrix, uvs);
      primitive.setAttribute('TEXCOORD_0', uvs);
    }
    for (const [shot, target] of targets.entries())
      primitive.addTarget(gltf.createPrimitiveTarget(String(shot)).setAttribute('POSITION', target));
    written.addPrimitive(primitive);
  }
  return written;
}

function placed(uvs: Float32Array, matrix: UvMatrix | undefined): Float32Array {
  return matrix
    ? uvs.map((_, at) => matrix[at % 2] * uvs[at & ~1] + matrix[2 + (at % 2)] * uvs[at | 1] + matrix[4 + (at % 2)])
    : uvs;
}

/** Four weights to a set, heaviest first, since many engines read only the first set. */
function weightSets(
  mesh: Mesh,
  { sourceVertices }: Surface,
  jointPlaces: readonly number[],
): { joints: Uint16Array; weights: Float32Array }[] {
  const influences = influencesOf(mesh);
  const sets: { joints: Uint16Array; weights: Float32Array }[] = [];
  const totals = new Map<number, number>();
  for (const [vertex, source] of sourceVertices.entries()) {
    totals.clear();
    for (let k = influences.starts[source]; k < influences.starts[source + 1]; k++) {
      const joint = jointPlaces[influences.joints[k]];
      totals.set(joint, (totals.get(joint) ?? 0) + influences.weights[k]);
    }
    for (const [rank, [joint, weight]] of [...totals].sort((a, b) => b[1] - a[1]).entries()) {
      if (Math.fround(weight) === 0) break;
      sets[rank >> 2] ??= {
        joints: new Uint16Array(sourceVertices.length * 4),
        weights: new Float32Array(sourceVertices.length * 4),
      };
      sets[rank >> 2].joints[vertex * 4 + (rank & 3)] = joint;
      sets[rank >> 2].weights[vertex * 4 + (rank & 3)] = Math.min(1, weight);
    }
  }
  return sets;
}

export function writeShape(gltf: Document, add: AddAccessor, name: string, { lines, offset }: Shape): GltfMesh | undefined {
  const drawn = lines.filter(({ points }) => points.length >= 6);
  if (drawn.length === 0) return undefined;
  const mesh = gltf.createMesh(name);
  for (const { points, closed } of drawn) {
    const positions = add('VEC3', new Float32Array(transformPoints(points, offset)));
    mesh.addPrimitive(
      gltf
        .createPrimitive()
        .setMode(closed ? Primitive.Mode.LINE_LOOP : Primitive.Mode.LINE_STRIP)
        .setAttribute('POSITION', positions),
    );
  }
  return mesh;
}
