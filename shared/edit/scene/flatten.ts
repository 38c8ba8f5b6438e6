import { instancesOf, restWorlds } from '../../model/hierarchy';
import { byId, idSource, type Model } from '../../model/model';
import { worldMesh } from '../../model/posed';

/** Only the meshes, each where it stands at rest, with no frames, skins or clips. */
export function flatten(model: Model): Model {
  const nextId = idSource(model);
  const meshes = instancesOf(model).map((instance) => ({
    ...worldMesh(instance, restWorlds(model.frames)),
    id: nextId(),
    name: byId(model.frames).get(instance.frame ?? 0)?.name || instance.mesh.name,
  }));
  return { ...model, frames: [], meshes, clips: [] };
}
