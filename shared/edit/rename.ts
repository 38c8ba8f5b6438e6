import type { Id, Model } from '../model/model';
import { changePart, PART_LISTS } from './parts';

/** Skins and clips hold on to frames by id, so they follow. */
export function rename(model: Model, id: Id, name: string): Model {
  return PART_LISTS.reduce(
    (next, list) => changePart(next, list, id, (part) => (part.name === name ? part : { ...part, name })),
    model,
  );
}
