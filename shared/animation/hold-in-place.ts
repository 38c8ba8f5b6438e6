import { type Clip, spanOf, type Track, ticksPerFrame } from '../model/clip';
import { groupBy, hierarchyOf } from '../model/hierarchy';
import type { Frame, Id } from '../model/model';
import { mergedTimes, resample, straightened } from './bake';
import { Poser } from './poser';
import { type PartKeys, partKeysOf } from './sample';

/**
 * Takes the steady travel over the ground out of a clip; sway and bounce stay. The travel is that of the sliding
 * frame that carries the most others, and it comes off at the top, so that the figure keeps its shape.
 */
export function holdInPlace(clip: Clip, frames: readonly Frame[]): Clip {
  const { start, end } = spanOf(clip);
  const { order } = hierarchyOf(frames);
  const tracksByFrame = groupBy(clip.tracks, ({ frame }) => frame);
  const partsOf = (id: Id): PartKeys => partKeysOf(tracksByFrame.get(id) ?? []);
  const slides = ({ id }: Frame): boolean => {
    const values = partsOf(id).position?.values;
    return !!values && [0, 1, 2].some((axis) => Math.abs(values[values.length - 3 + axis] - values[axis]) > 1e-6);
  };
  const sizes = new Map<Id | null, number>();
  const carriers = new Set<Id | null>();
  let leader: Id | undefined;
  for (const frame of order.toReversed()) {
    const size = (sizes.get(frame.id) ?? 0) + 1;
    sizes.set(frame.id, size).set(frame.parent, (sizes.get(frame.parent) ?? 0) + size);
    if (slides(frame) && size >= (sizes.get(leader ?? 0) ?? 0)) leader = frame.id;
    if (slides(frame) || carriers.has(frame.id)) carriers.add(frame.id).add(frame.parent);
  }
  if (leader === undefined || end === start) return clip;

  const poser = new Poser(frames);
  const [from, to] = [start, end].map((tick) => {
    poser.pose([{ clip, tick, weight: 1 }]);
    return poser.worldOf(leader);
  });
  const pace = [to[12] - from[12], 0, to[14] - from[14]].map((travel) => travel / (end - start));
  const roots = order.filter(({ id, parent }) => parent === null && carriers.has(id));
  const held = roots.map(({ id, matrix }): Track => {
    const parts = partsOf(id);
    const keys = straightened(
      parts.position ?? { times: Float64Array.of(start), values: Float64Array.from(matrix.slice(12, 15)) },
      3,
      ticksPerFrame(clip),
    );
    const { times, values } = resample(keys, 3, mergedTimes([keys.times, Float64Array.of(start, end)]));
    return {
      frame: id,
      frameName: '',
      ...parts,
      position: { times, values: values.map((value, at) => value - pace[at % 3] * (times[Math.floor(at / 3)] - start)) },
    };
  });
  const replaced = new Set<Id | null>(roots.map(({ id }) => id));
  return { ...clip, tracks: [...clip.tracks.filter(({ frame }) => !replaced.has(frame)), ...held] };
}
