import { Earcut } from 'three/src/extras/Earcut.js';
import { isAllTriangles, rebuildFaces } from '../../model/faces';
import { type Mesh, triangleStarts } from '../../model/mesh';
import { faceVectors } from '../../model/normals';

/** Cuts polygons into triangles that stay inside them. Convex ones are fanned, as they are drawn. */
export function triangulate(mesh: Mesh): Mesh {
  if (isAllTriangles(mesh)) return mesh;
  const { positions, faceStarts } = mesh;
  const vectors = faceVectors(mesh);
  const corners: number[] = [];
  const faces: number[] = [];
  for (let face = 0; face < faceStarts.length - 1; face++) {
    const [first, size] = [faceStarts[face], faceStarts[face + 1] - faceStarts[face]];
    // Seen along its normal's longest axis, and counter-clockwise.
    const normal = vectors.subarray(face * 3, face * 3 + 3);
    const axis = [0, 1, 2].reduce((best, each) => (Math.abs(normal[each]) > Math.abs(normal[best]) ? each : best));
    const plane = normal[axis] > 0 ? [(axis + 1) % 3, (axis + 2) % 3] : [(axis + 2) % 3, (axis + 1) % 3];
    const points = [...mesh.corners.subarray(first, first + size)].flatMap((vertex) =>
      plane.map((each) => positions[vertex * 3 + each]),
    );
    for (const corner of trianglesOf(points)) corners.push(first + corner);
    while (faces.length * 3 < corners.length) faces.push(face);
  }
  return rebuildFaces(mesh, {
    faceStarts: triangleStarts(faces.length),
    corners: Uint32Array.from(corners),
    faces: Uint32Array.from(faces),
  });
}

function trianglesOf(points: number[]): number[] {
  const count = points.length / 2;
  const turn = (a: number, b: number, c: number): number =>
    (points[b * 2] - points[a * 2]) * (points[c * 2 + 1] - points[a * 2 + 1]) -
    (points[b * 2 + 1] - points[a * 2 + 1]) * (points[c * 2] - points[a * 2]);
  const fan = Array.from({ length: Math.max(0, count - 2) }, (_, at) => [0, at + 1, at + 2]);
  if (count === 3 || fan.every(([a, b, c]) => turn(a, b, c) >= 0)) return fan.flat();
  const cut = Earcut.triangulate(points, [], 2);
  for (let at = 0; at < cut.length; at += 3)
    if (turn(cut[at], cut[at + 1], cut[at + 2]) < 0) [cut[at + 1], cut[at + 2]] = [cut[at + 2], cut[at + 1]];
  return cut;
}
