import { type Camera, type Vector2, Vector3 } from 'three';
import type { Frame } from '../../../shared/model/model';
import type { MeshView } from '../model/mesh-view';
import type { ModelView } from '../model/model-view';
import { pixelsTo, rayThrough } from './screen';

export interface Hit {
  readonly view: MeshView;
  readonly face: number;
  readonly point: Vector3;
}

/** The nearest face under a point of the screen, given from -1 to 1, in the pose now shown. */
export function pickFace(model: ModelView, camera: Camera, screen: Vector2, backFaces: boolean): Hit | undefined {
  const ray = rayThrough(screen, camera);
  const [a, b, c, point] = Array.from({ length: 4 }, () => new Vector3());
  let nearest: Hit | undefined;
  for (const view of model.meshes) {
    const { indices, sourceVertices, sourceFaces } = view.surface;
    const positions = model.worldPositionsOf(view);
    for (let at = 0; at < indices.length; at += 3) {
      a.fromArray(positions, sourceVertices[indices[at]] * 3);
      b.fromArray(positions, sourceVertices[indices[at + 1]] * 3);
      c.fromArray(positions, sourceVertices[indices[at + 2]] * 3);
      if (!ray.intersectTriangle(a, b, c, !backFaces, point)) continue;
      if (!nearest || point.distanceTo(ray.origin) < nearest.point.distanceTo(ray.origin))
        nearest = { view, face: sourceFaces[at / 3], point: point.clone() };
    }
  }
  return nearest;
}

const JOINT_PIXELS = 7;

/** The nearest of `frames` whose joint is within a few pixels of the point. */
export function pickJoint(
  model: ModelView,
  frames: readonly Frame[],
  camera: Camera,
  screen: Vector2,
  canvas: HTMLElement,
): Frame | undefined {
  let nearest: Frame | undefined;
  let least = JOINT_PIXELS;
  for (const frame of frames) {
    const pixels = pixelsTo(new Vector3().fromArray(model.poser.worldOf(frame.id), 12), screen, camera, canvas);
    if (pixels <= least) [nearest, least] = [frame, pixels];
  }
  return nearest;
}
