import type { Clip } from '../model/clip';
import type { Material } from '../model/material';
import type { Mesh } from '../model/mesh';
import type { Frame, Id, Model } from '../model/model';

interface Parts {
  frames: Frame;
  meshes: Mesh;
  materials: Material;
  clips: Clip;
}

export type PartList = keyof Parts;
export const PART_LISTS: readonly PartList[] = ['frames', 'meshes', 'materials', 'clips'];

/** Maps a list, and returns the very same list if nothing in it changed. */
export function mapSharing<Item>(items: readonly Item[], change: (item: Item) => Item): readonly Item[] {
  const changed = items.map(change);
  return changed.every((item, at) => item === items[at]) ? items : changed;
}

export function changePart<List extends PartList>(
  model: Model,
  list: List,
  id: Id,
  change: (part: Parts[List]) => Parts[List],
): Model {
  const parts = model[list] as readonly Parts[List][];
  const changed = mapSharing(parts, (part) => (part.id === id ? change(part) : part));
  return changed === parts ? model : { ...model, [list]: changed };
}
