import { facesBySlot, selectFaces } from '../../model/faces';
import { faceCount, type Mesh, vertexCount } from '../../model/mesh';
import { withNormals } from '../../model/normals';
import { counting, splitVertices, withoutUnusedVertices } from '../../model/vertices';
import type { Piece } from './change-meshes';

/** Only those faces, and only the vertices and bones that they use. */
export function pieceOf(mesh: Mesh, faces: Uint32Array): Piece {
  const { mesh: part, sources } = withoutUnusedVertices(selectFaces(mesh, faces));
  const skin = part.skin?.filter(({ vertices }) => vertices.length > 0);
  return { mesh: { ...part, skin: skin?.length ? skin : undefined }, sources };
}

/** One mesh for each material that has faces. */
export function splitByMaterial(mesh: Mesh): Piece[] {
  if (mesh.materials.length < 2 || faceCount(mesh) === 0) return [{ mesh }];
  return facesBySlot(mesh).flatMap((faces, slot) => {
    const piece = faces.length ? pieceOf(mesh, faces) : undefined;
    return piece ? { ...piece, mesh: { ...piece.mesh, materials: [mesh.materials[slot]], faceMaterials: undefined } } : [];
  });
}

/** Split wherever normals or UVs differ. Smoothing groups stand for normals where there are none. */
function asInEngine(mesh: Mesh): Mesh {
  const shaded = mesh.smoothing ? withNormals(mesh) : mesh;
  return splitVertices({ ...shaded, skin: undefined }, ({ meaning }) => meaning !== 'faceNormal').mesh;
}

/** How many vertices an engine ends up with. */
export function engineVertexCount(mesh: Mesh): number {
  return vertexCount(asInEngine(mesh));
}

/** Runs of faces, each with at most `most` vertices as an engine counts them. */
export function splitToVertices(mesh: Mesh, most: number): Piece[] {
  const { corners, positions } = asInEngine(mesh);
  if (positions.length / 3 <= most || corners.length === 0) return [{ mesh }];
  const { faceStarts } = mesh;
  const lastRun = new Int32Array(positions.length / 3).fill(-1);
  const starts = [0];
  for (let face = 0, used = 0; face < faceCount(mesh); face++) {
    const run = starts.length - 1;
    for (let corner = faceStarts[face]; corner < faceStarts[face + 1]; corner++) {
      if (lastRun[corners[corner]] !== run) used++;
      lastRun[corners[corner]] = run;
    }
    // The face that does not fit is counted again, as the first of the next run.
    if (used > most && face > starts[run]) {
      starts.push(face--);
      used = 0;
    }
  }
  const faces = counting(faceCount(mesh));
  return starts.map((start, run) => pieceOf(mesh, faces.subarray(start, starts[run + 1])));
}
