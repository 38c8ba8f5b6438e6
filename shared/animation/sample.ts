import { CHANNEL_WIDTHS, type Keys, type Track, type VertexTrack } from '../model/clip';
import { matrixAt, type Numbers } from '../model/matrix';
import { decompose, NO_ROTATION, TRANSFORM_AT } from '../model/transform';
import { curveInto } from './curves';
import { lerpInto, slerpInto } from './quaternions';

export type Part = keyof typeof TRANSFORM_AT;
export const PARTS = Object.keys(TRANSFORM_AT) as Part[];
export type PartKeys = Readonly<Partial<Record<Part, Keys>>>;

/** The last key at or before `tick`, or the first key. */
export function keyBefore(times: Float64Array, tick: number): number {
  let low = 0;
  let high = times.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= tick) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Writes the value at `tick`. Before the first key and after the last, that key holds. */
export function sampleInto(out: Numbers, at: number, keys: Keys, width: number, tick: number): void {
  const { times, values, curve } = keys;
  const key = keyBefore(times, tick);
  const between = key + 1 < times.length && tick > times[key];
  const t = between ? (tick - times[key]) / (times[key + 1] - times[key]) : 0;
  const next = between ? key + 1 : key;
  if (curve && between) curveInto(out, at, keys, curve, key, t);
  else if (width === 4) slerpInto(out, at, values, key * 4, values, next * 4, t);
  else lerpInto(out, at, values, key * 3, values, next * 3, t);
}

const partsByMatrixKeys = new WeakMap<Keys, PartKeys>();

/** Matrix keys are taken apart, since blending their cells would shrink whatever turns. */
function partsOfMatrixKeys(keys: Keys): PartKeys {
  let parts = partsByMatrixKeys.get(keys);
  if (!parts) {
    const transforms = Array.from(keys.times, (_, key) => decompose(matrixAt(keys.values, key * 16)));
    const sheared = transforms.some(({ scaleAxis }) => scaleAxis[3] !== 1);
    const channel = (part: Part): Keys => {
      const values = new Float64Array(transforms.length * CHANNEL_WIDTHS[part]);
      for (const [key, transform] of transforms.entries()) values.set(transform[part], key * CHANNEL_WIDTHS[part]);
      return { times: keys.times, values };
    };
    parts = { position: channel('position'), rotation: channel('rotation'), scale: channel('scale') };
    if (sheared) parts = { ...parts, scaleAxis: channel('scaleAxis') };
    partsByMatrixKeys.set(keys, parts);
  }
  return parts;
}

const UNTURNED: Keys = { times: Float64Array.of(0), values: Float64Array.from(NO_ROTATION) };

/** The keys that move one frame, from all the tracks that name it. Later tracks win. */
export function partKeysOf(tracks: readonly Track[]): PartKeys {
  const merged: Partial<Record<Part, Keys>> = {};
  for (const track of tracks) {
    if (track.matrix?.times.length) Object.assign(merged, partsOfMatrixKeys(track.matrix));
    for (const part of PARTS) if (track[part]?.times.length) merged[part] = track[part];
  }
  // Scale keys say all there is to say about scale, even where the frame at rest is sheared.
  if (merged.scale) merged.scaleAxis ??= UNTURNED;
  return merged;
}

export function samplePositions({ times, positions }: VertexTrack, tick: number): Float64Array {
  const key = keyBefore(times, tick);
  if (key + 1 === times.length || tick <= times[key]) return positions[key];
  const t = (tick - times[key]) / (times[key + 1] - times[key]);
  return positions[key].map((value, at) => value + (positions[key + 1][at] - value) * t);
}
