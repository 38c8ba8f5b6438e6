import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { facesBySlot, selectFaces } from '../../model/faces';
import { attributeOf, type Mesh, triangleStarts, vertexCount } from '../../model/mesh';
import { faceOfCorners } from '../../model/normals';
import { resized } from '../../model/surface';
import { pick, splitVertices, withoutUnusedVertices } from '../../model/vertices';
import { chain, type Piece } from './change-meshes';
import { recomputeNormals } from './recompute-normals';
import { triangulate } from './triangulate';
import { weld } from './weld';

export const simplifierReady = MeshoptSimplifier.ready;

/** As a share of the mesh's size. Simplifying stops short of its goal rather than stray further. */
const LARGEST_ERROR = 0.05;
const HARD_EDGE_DEGREES = 50;

/**
 * Keeps about `share` of the triangles. Those that stay use vertices that were there before, with their
 * own UVs, colours and weights, and seams stay closed. Wait for `simplifierReady` first.
 */
export function simplify(source: Mesh, share: number, isMirrored = false): Piece {
  const welded = weld(triangulate(source), 0);
  const { mesh } = welded;
  if (mesh.corners.length === 0) return { mesh: source };
  // Hard edges would all be seams, and a faceted mesh could not be simplified at all.
  const hadHardEdges = !!attributeOf(mesh, 'normal')?.indices;
  const attributes = mesh.attributes.filter(({ meaning }) => meaning !== 'faceNormal' && !(meaning === 'normal' && hadHardEdges));
  const split = splitVertices({ ...mesh, attributes });
  const count = vertexCount(split.mesh);
  const colours = attributeOf(split.mesh, 'colour');
  const [positions, tints] = [
    new Float32Array(split.mesh.positions),
    new Float32Array(colours ? resized(colours, count, 3, 1) : new Float64Array(count * 3)),
  ];

  const groups = facesBySlot(mesh).map((faces) => selectFaces({ ...split.mesh, attributes: [] }, faces).corners);
  const flags = groups.filter((group) => group.length).length > 1 ? (['LockBorder'] as const) : [];
  const results = groups.map((indices) => {
    const goal = Math.max(1, Math.round((indices.length / 3) * share)) * 3;
    const [fewer] = indices.length
      ? MeshoptSimplifier.simplifyWithAttributes(indices, positions, 3, tints, 3, [0.1, 0.1, 0.1], null, goal, LARGEST_ERROR, [
          ...flags,
        ])
      : [indices];
    return fewer.length ? fewer : indices;
  });
  const corners = Uint32Array.from(results.flatMap((indices) => [...indices]));

  const faceAt = new Uint32Array(count);
  for (const [corner, face] of faceOfCorners(mesh).entries()) faceAt[split.mesh.corners[corner]] = face;
  const { smoothing } = mesh;
  const fewer: Mesh = {
    ...mesh,
    faceStarts: triangleStarts(corners.length / 3),
    corners: pick(split.sources, corners),
    attributes: attributes.map((each, at) => (each.indices ? { ...split.mesh.attributes[at], indices: corners } : each)),
    faceMaterials:
      mesh.faceMaterials && Uint32Array.from(results.flatMap((indices, slot) => Array(indices.length / 3).fill(slot))),
    smoothing: smoothing && {
      ...smoothing,
      faces: new Uint32Array(corners.length / 3).map((_, face) => smoothing.faces[faceAt[corners[face * 3]]]),
    },
    visibleEdges: undefined,
  };
  return chain(welded, () =>
    withoutUnusedVertices(hadHardEdges ? recomputeNormals(fewer, HARD_EDGE_DEGREES, isMirrored) : fewer),
  );
}
