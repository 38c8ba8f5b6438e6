import { matrixKeys, mergedTimes, shears, straightened } from '../animation/bake';
import { alignQuaternions } from '../animation/quaternions';
import { partKeysOf } from '../animation/sample';
import { withTickRate } from '../edit/clip/retime-clip';
import { t } from '../language/translate';
import {
  CHANNEL_WIDTHS,
  type Clip,
  type Keys,
  keysOf,
  keyTimes,
  mapKeys,
  spanOf,
  type Track,
  ticksPerFrame,
} from '../model/clip';
import { IDENTITY, type Matrix } from '../model/matrix';
import { byId, type Frame } from '../model/model';
import { decompose } from '../model/transform';
import type { Losses } from './options';

const FINE_TICKS_PER_SECOND = 4800;

/** A clip as `.x` holds it: straight keys at whole ticks. */
export function asXClip(source: Clip, frames: readonly Frame[], losses: Losses): Clip {
  if (source.vertexTracks?.length) losses.add(t('Vertex animation is left out.'));
  if (source.tracks.flatMap(keysOf).some(({ curve }) => curve))
    losses.add(t('TCB and Bézier curves become a key at every frame.'));
  const tracks = source.tracks.map((track) => {
    const straight = mapKeys(track, (keys, channel) => straightened(keys, CHANNEL_WIDTHS[channel], ticksPerFrame(source)));
    return track.x && !track.scaleAxis
      ? straight
      : complete(straight, byId(frames).get(track.frame ?? 0)?.matrix ?? IDENTITY, spanOf(source).start);
  });
  const clip = { ...source, tracks, vertexTracks: undefined };
  if (Number.isInteger(clip.ticksPerSecond) && keyTimes(clip).every((times) => times.every(Number.isInteger))) return clip;
  losses.add(t('Key times that are not whole ticks are counted afresh, at {{rate}} a second.', { rate: FINE_TICKS_PER_SECOND }));
  return withTickRate(clip, FINE_TICKS_PER_SECOND);
}

/** Readers of `.x` disagree on what a missing channel means, so each is spelt out. Shear needs matrices. */
function complete(track: Track, matrix: Matrix, start: number): Track {
  const { frame, frameName, x } = track;
  if (track.matrix) return track;
  const parts = partKeysOf([track]);
  const rest = decompose(matrix);
  if (shears(parts) || (!parts.scale && rest.scaleAxis[3] !== 1)) {
    return { frame, frameName, x, matrix: matrixKeys(parts, matrix, mergedTimes(keysOf(track).map(({ times }) => times))) };
  }
  const keysFor = (part: 'position' | 'rotation' | 'scale'): Keys =>
    parts[part] ?? { times: Float64Array.of(start), values: Float64Array.from(rest[part]) };
  const { times, values } = keysFor('rotation');
  return {
    frame,
    frameName,
    x,
    position: keysFor('position'),
    rotation: { times, values: alignQuaternions(values.slice()) },
    scale: keysFor('scale'),
  };
}
