import { Vector3 } from 'three';
import { descendantsOf } from '../../shared/model/hierarchy';
import type { Id, Model } from '../../shared/model/model';
import { faceVectors } from '../../shared/model/normals';
import { type Bounds, boundsOf, boundsOfPoints } from '../../shared/model/posed';
import { THREE_QUARTER_VIEW } from './camera-rig';
import type { ModelView } from './model-view';

/** Of the selection and what hangs below it, or else of the whole model, in the pose now shown. */
export function boundsToFrame(model: Model, view: ModelView, selected: readonly Id[]): Bounds | undefined {
  const ids = new Set([...selected, ...selected.flatMap((id) => descendantsOf(model.frames, id).map((frame) => frame.id))]);
  const meshes = view.meshes.filter(({ instance: { mesh, frame } }) => ids.has(mesh.id) || ids.has(frame ?? 0) || mesh.materials.some((id) => ids.has(id)));
  const joints = model.frames.filter(({ id }) => ids.has(id)).map(({ id }) => view.poser.worldOf(id).slice(12, 15));
  return boundsOfPoints(meshes.map((mesh) => view.worldPositionsOf(mesh))) ?? boundsOfPoints(joints) ?? boundsOf(model, view.poser.worldOf);
}

const MOST_CORNERS_WEIGHED = 60_000;

/** The usual view, unless the model is a sheet that faces away from it and so would not be drawn. */
export function firstViewOf(view: ModelView): Vector3 {
  if (view.meshes.reduce((total, { instance }) => total + instance.mesh.corners.length, 0) > MOST_CORNERS_WEIGHED) return THREE_QUARTER_VIEW;
  const [net, face] = [new Vector3(), new Vector3()];
  let area = 0;
  for (const mesh of view.meshes) {
    const vectors = faceVectors({ ...mesh.instance.mesh, positions: view.worldPositionsOf(mesh) });
    for (let at = 0; at < vectors.length; at += 3) {
      net.add(face.fromArray(vectors, at));
      area += face.length();
    }
  }
  const isSheet = net.length() > area * 0.6;
  return isSheet && net.normalize().dot(THREE_QUARTER_VIEW) < 0.25 ? net.addScaledVector(THREE_QUARTER_VIEW, 0.4).normalize() : THREE_QUARTER_VIEW;
}
