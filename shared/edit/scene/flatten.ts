import { type Instance, instancesOf, restWorlds } from '../../model/hierarchy';
import type { Mesh } from '../../model/mesh';
import { byId, idSource, type Model } from '../../model/model';
import { worldMesh } from '../../model/posed';

/** Only the meshes, each where `fix` puts it or else at rest, with no frames, skins or clips. */
export function flatten(model: Model, fix = (instance: Instance): Mesh => worldMesh(instance, restWorlds(model.frames))): Model {
  const nextId = idSource(model);
  const meshes = instancesOf(model).map((instance) => ({
    ...fix(instance),
    id: nextId(),
    name: byId(model.frames).get(instance.frame ?? 0)?.name || instance.mesh.name,
  }));
  return { ...model, frames: [], meshes, clips: [] };
}
