import { type Box2, type Camera, Vector2, Vector3 } from 'three';
import type { Elements } from '../../../shared/edit/mesh/elements';
import { faceCount, type Mesh, vertexCount } from '../../../shared/model/mesh';
import { counting } from '../../../shared/model/vertices';
import type { Hit } from './picking';

/** Adds the vertices that stand in the same places, so that a seam does not tear open. */
export function withTwins(mesh: Mesh, vertices: Uint32Array): Uint32Array {
  const { positions } = mesh;
  const placeOf = (vertex: number): string => positions.subarray(vertex * 3, vertex * 3 + 3).join();
  const xs = new Set(Array.from(vertices, (vertex) => positions[vertex * 3]));
  const places = new Set(Array.from(vertices, placeOf));
  return counting(vertexCount(mesh)).filter((vertex) => xs.has(positions[vertex * 3]) && places.has(placeOf(vertex)));
}

/** `positions` are the mesh's in the world. */
export function elementsAt({ view, face, point }: Hit, positions: Float64Array, kind: Elements['kind']): Elements {
  if (kind === 'faces') return { kind, indices: Uint32Array.of(face) };
  const { mesh } = view.instance;
  const distance = (vertex: number): number => new Vector3().fromArray(positions, vertex * 3).distanceTo(point);
  const nearest = mesh.corners
    .subarray(mesh.faceStarts[face], mesh.faceStarts[face + 1])
    .reduce((best, each) => (distance(each) < distance(best) ? each : best));
  return { kind, indices: withTwins(mesh, Uint32Array.of(nearest)) };
}

/** The vertices, or the faces that lie wholly, within a box of the screen, seen or not. */
export function elementsWithin(mesh: Mesh, positions: Float64Array, camera: Camera, box: Box2, kind: Elements['kind']): Elements {
  const [point, flat] = [new Vector3(), new Vector2()];
  const inside = new Uint8Array(vertexCount(mesh)).map((_, vertex) => {
    point.fromArray(positions, vertex * 3).project(camera);
    return Number(Math.abs(point.z) <= 1 && box.containsPoint(flat.set(point.x, point.y)));
  });
  const isWithin = (face: number): boolean =>
    mesh.corners.subarray(mesh.faceStarts[face], mesh.faceStarts[face + 1]).every((vertex) => inside[vertex]);
  return {
    kind,
    indices:
      kind === 'faces' ? counting(faceCount(mesh)).filter(isWithin) : counting(inside.length).filter((vertex) => inside[vertex]),
  };
}
