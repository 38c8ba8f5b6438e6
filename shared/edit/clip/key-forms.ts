// Between matrix keys and keys for position, rotation and scale.
import { matrixKeys, mergedTimes, shears, straightened } from '../../animation/bake';
import { alignQuaternions } from '../../animation/quaternions';
import { PARTS, type PartKeys } from '../../animation/sample';
import { CHANNEL_WIDTHS, type Clip, keysOf, type Track, ticksPerFrame } from '../../model/clip';
import { groupBy } from '../../model/hierarchy';
import { IDENTITY } from '../../model/matrix';
import { byId, type Frame } from '../../model/model';
import { ownParts } from './key-lists';

const MOST_STEPS_BETWEEN_KEYS = 256;

/** One track of matrices for each frame. What the keys leave out comes from the frame at rest. */
export function toMatrixKeys(clip: Clip, frames: readonly Frame[]): Clip {
  const groups = groupBy(clip.tracks, (track) => track.frame ?? (track.frameName || track));
  const tracks = [...groups.values()].flatMap((own): Track[] => {
    const [{ frame, frameName, x, matrix }] = own;
    const channels = own.flatMap(keysOf).filter(({ times }) => times.length);
    if (channels.every((keys) => keys === matrix)) return own;
    const parts = ownParts(own);
    const rest = byId(frames).get(frame ?? 0)?.matrix;
    // The rest of another file's bone is not known, so a track that counts on it stays as it is.
    if (!rest && !(parts.position && parts.rotation && parts.scale)) return own;
    return [{ frame, frameName, x, matrix: matrixKeys(parts, rest ?? IDENTITY, ticksToFollow(parts, ticksPerFrame(clip))) }];
  });
  return { ...clip, tracks };
}

/** The ticks at which matrices are needed to move as the parts do. */
function ticksToFollow(parts: PartKeys, step: number): Float64Array {
  const lists = PARTS.flatMap((part) => (parts[part] ? straightened(parts[part], CHANNEL_WIDTHS[part], step).times : []));
  // Lone keys hold throughout, and must not lengthen the clip.
  const moving = lists.filter((times) => times.length > 1);
  if (moving.length === 0) return lists[0];
  // Two keys on one tick are a jump, which needs a key just before it.
  const jumps = moving.map((times) =>
    times.filter((time, key) => time === times[key + 1] && time - 1 > times[0]).map((time) => time - 1),
  );
  const times = mergedTimes([...moving, ...jumps]);
  if (!shears(parts)) return times;
  // A sheared matrix comes apart in more than one way, so the way between two of them is spelt out.
  const between: number[] = [];
  for (let key = 1; key < times.length; key++) {
    const ticks = times[key] - times[key - 1];
    const steps = Math.min(MOST_STEPS_BETWEEN_KEYS, Math.ceil(ticks / step));
    for (let k = 1; k < steps; k++) between.push(times[key - 1] + Math.round((ticks * k) / steps));
  }
  return mergedTimes([times, Float64Array.from(between)]);
}

/** Takes matrix keys apart. Those that shear get scale axes too. */
export function toPartKeys(clip: Clip): Clip {
  const tracks = clip.tracks.map((track): Track => {
    if (!track.matrix) return track;
    const { frame, frameName, x } = track;
    const parts = { ...ownParts([track]) };
    for (const part of ['rotation', 'scaleAxis'] as const) {
      const keys = parts[part];
      if (keys) parts[part] = { ...keys, values: alignQuaternions(keys.values.slice()) };
    }
    return { frame, frameName, x, ...parts };
  });
  return { ...clip, tracks };
}
