import { Poser } from '../../../shared/animation/poser';
import { spanOf } from '../../../shared/model/clip';
import type { Model } from '../../../shared/model/model';
import { boundsOf } from '../../../shared/model/posed';

const known = new WeakMap<Model, number>();

/** At the start of the first clip, since a rest pose may have another scale. */
export function largestDimensionOf(model: Model): number {
  let size = known.get(model);
  if (size === undefined) {
    const poser = new Poser(model.frames);
    poser.pose(model.clips.slice(0, 1).map((clip) => ({ clip, tick: spanOf(clip).start, weight: 1 })));
    const bounds = boundsOf(model, poser.worldOf);
    size = bounds ? Math.max(...bounds.max.map((most, axis) => most - bounds.min[axis])) : 0;
    known.set(model, size);
  }
  return size;
}
