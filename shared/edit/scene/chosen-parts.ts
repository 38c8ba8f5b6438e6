// What a selection stands for.
import { hierarchyOf } from '../../model/hierarchy';
import type { Id, Model } from '../../model/model';

export function withDescendants({ frames }: Model, ids: readonly Id[]): Set<Id> {
  const all = new Set(ids);
  for (const { id, parent } of hierarchyOf(frames).order) if (parent !== null && all.has(parent)) all.add(id);
  return all;
}

/** The chosen meshes, those below the chosen frames, and those that use the chosen materials. */
export function meshesUnder(model: Model, ids: readonly Id[]): Id[] {
  const all = withDescendants(model, ids);
  const held = new Set(model.frames.flatMap(({ id, meshes }) => (all.has(id) ? meshes : [])));
  return model.meshes
    .filter(({ id, materials }) => all.has(id) || held.has(id) || materials.some((each) => all.has(each)))
    .map(({ id }) => id);
}
