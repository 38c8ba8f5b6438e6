import { type Clip, spanOf, type Track, ticksPerFrame } from '../model/clip';
import { groupBy, hierarchyOf } from '../model/hierarchy';
import { invert, transformPoints } from '../model/matrix';
import type { Frame, Id } from '../model/model';
import { straightened } from './bake';
import { Poser } from './poser';
import { partKeysOf } from './sample';

/** Takes the steady travel over the ground out of the topmost frames that travel. Sway and bounce stay. */
export function holdInPlace(clip: Clip, frames: readonly Frame[]): Clip {
  const poser = new Poser(frames);
  poser.pose([{ clip, tick: spanOf(clip).start, weight: 1 }]);
  const tracksByFrame = groupBy(clip.tracks, ({ frame }) => frame);
  const carried = new Set<Id | null>();
  const held = new Map<Id | null, Track>();
  for (const { id, parent } of hierarchyOf(frames).order) {
    if (carried.has(parent)) carried.add(id);
    const parts = carried.has(id) ? {} : partKeysOf(tracksByFrame.get(id) ?? []);
    if (!parts.position) continue;
    const { times, values } = straightened(parts.position, 3, ticksPerFrame(clip));
    const ends = transformPoints(Float64Array.of(...values.subarray(0, 3), ...values.subarray(-3)), poser.worldOf(parent));
    const ticks = times[times.length - 1] - times[0];
    if (ticks === 0 || Math.hypot(ends[3] - ends[0], ends[5] - ends[2]) < 1e-6) continue;
    ends[4] = ends[1];
    const level = transformPoints(ends, invert(poser.worldOf(parent)));
    const stilled = values.map(
      (value, at) => value - ((level[3 + (at % 3)] - level[at % 3]) * (times[Math.floor(at / 3)] - times[0])) / ticks,
    );
    held.set(id, { frame: id, frameName: '', ...parts, position: { times, values: stilled } });
    carried.add(id);
  }
  return held.size ? { ...clip, tracks: [...clip.tracks.filter(({ frame }) => !held.has(frame)), ...held.values()] } : clip;
}
