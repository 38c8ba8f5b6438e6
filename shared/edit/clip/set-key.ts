import { mergedTimes } from '../../animation/bake';
import { PARTS, type Part, type PartKeys, sampleInto } from '../../animation/sample';
import { ModelError } from '../../formats/errors';
import { t } from '../../language/translate';
import { CHANNEL_WIDTHS, type Clip, type Keys, keysOf, spanOf, type Track } from '../../model/clip';
import { IDENTITY, invert, invertible, type Matrix, mapVector, multiply, nearlyEqual } from '../../model/matrix';
import type { Frame } from '../../model/model';
import { compose, decompose, NO_ROTATION, type Transform } from '../../model/transform';
import { keysFrom, listWithKeysAt, ownParts } from './key-lists';

/** Less than this is the noise of taking a matrix apart. */
const SAME = 1e-7;

/** Makes `local` the frame's matrix at the nearest whole tick. Its poses at its other keys stay as they were. */
export function setKey(clip: Clip, frame: Frame, tick: number, local: Matrix): Clip {
  if (![tick, ...local].every(Number.isFinite)) throw new ModelError(t('a key must be made of finite numbers.'));
  const time = Math.round(tick) + 0;
  const own = clip.tracks.filter((track) => track.frame === frame.id);
  const channels = own.flatMap(keysOf).filter(({ times }) => times.length);
  const matrix = channels.length === 1 ? own.find((track) => track.matrix === channels[0])?.matrix : undefined;
  const ticks = mergedTimes(channels.map(({ times }) => times));
  const keys = matrix
    ? { matrix: withKey(matrix, 16, time, local, []) }
    : keyedParts(clip, frame, ownParts(own), ticks, time, local);
  const track: Track = { frame: frame.id, frameName: own[0]?.frameName ?? '', x: own[0]?.x, ...keys };
  if (own.length === 0) return { ...clip, tracks: [...clip.tracks, track] };
  return { ...clip, tracks: clip.tracks.flatMap((old) => (old === own[0] ? track : old.frame === frame.id ? [] : old)) };
}

/** `pins` are ticks that keep the value that they have now. */
function withKey(keys: Keys, width: number, time: number, value: ArrayLike<number>, pins: Iterable<number>): Keys {
  const all = listWithKeysAt(keys, width, pins);
  // A changed rotation's turn has to be worked out afresh, so only other keys keep their curve settings.
  const from = width === 4 ? undefined : all.find((key) => key.time === time)?.from;
  return keysFrom([...all.filter((key) => key.time !== time), { time, value: Float64Array.from(value), from }], width, keys);
}

function keyedParts(clip: Clip, frame: Frame, parts: PartKeys, ticks: Float64Array, time: number, local: Matrix): PartKeys {
  const rest = decompose(frame.matrix);
  const unkeyed = parts.scale ? { ...rest, scaleAxis: NO_ROTATION } : rest;
  const now = transformAt(parts, unkeyed, time);
  const wanted = decomposeLike(local, now);
  const differs = (part: Part): boolean =>
    !nearlyEqual(now[part], wanted[part], SAME) &&
    !(
      CHANNEL_WIDTHS[part] === 4 &&
      nearlyEqual(
        now[part],
        wanted[part].map((value) => -value),
        SAME,
      )
    );
  const changed = new Set(PARTS.filter(differs));
  // Scale keys overrule the axes at rest, and `.ase` has axes only in scale keys.
  if (changed.has('scale') && unkeyed.scaleAxis[3] !== 1) changed.add('scaleAxis');
  if (changed.has('scaleAxis')) changed.add('scale');

  // A change reaches as far as its channel's next key, which may lie beyond another channel's.
  const neighbours = [ticks.findLast((tick) => tick < time), ticks.find((tick) => tick > time)].filter(
    (tick) => tick !== undefined,
  );
  const { start, end } = spanOf(clip);
  const keyed = { ...parts };
  for (const part of PARTS) {
    const [keys, width] = [parts[part], CHANNEL_WIDTHS[part]];
    if (changed.has(part)) {
      const still = { times: Float64Array.of(start), values: Float64Array.from(unkeyed[part]) };
      const pins = keys ? (keys.curve ? ticks : neighbours) : [...neighbours, end];
      keyed[part] = withKey(keys ?? still, width, time, wanted[part], pins);
    } else if (keys && !(keys.curve && (changed.size || ticks.includes(time)))) {
      keyed[part] = keysFrom(listWithKeysAt(keys, width, keys.curve ? [time, ...ticks] : [time]), width, keys);
    }
  }
  // Keying a bone at rest still has to leave a key.
  return PARTS.some((part) => keyed[part])
    ? keyed
    : { rotation: { times: Float64Array.of(time), values: Float64Array.from(wanted.rotation) } };
}

function transformAt(parts: PartKeys, unkeyed: Transform, tick: number): Transform {
  const at = <Name extends Part>(part: Name): Transform[Name] => {
    const value = structuredClone(unkeyed[part]);
    const keys = parts[part];
    if (keys) sampleInto(value, 0, keys, CHANNEL_WIDTHS[part], tick);
    return value;
  };
  return { position: at('position'), rotation: at('rotation'), scale: at('scale'), scaleAxis: at('scaleAxis') };
}

/** A matrix comes apart in many ways. One with other signs or axes than its neighbours' would tumble between keys. */
function decomposeLike(matrix: Matrix, { scale, scaleAxis }: Transform): Transform {
  const stretch = compose({ position: [0, 0, 0], rotation: NO_ROTATION, scale, scaleAxis });
  const rigid = decompose(multiply(matrix, invert(stretch)));
  if (invertible(stretch) === stretch && nearlyEqual(rigid.scale, [1, 1, 1], SAME)) return { ...rigid, scale, scaleAxis };
  const signs = mapVector(scale, (value) => (value < 0 ? -1 : 1));
  const unsigned = decompose(multiply(matrix, IDENTITY.with(0, signs[0]).with(5, signs[1]).with(10, signs[2])));
  if (unsigned.scaleAxis[3] !== 1) return decompose(matrix);
  return { ...unsigned, scale: mapVector(unsigned.scale, (value, axis) => value * signs[axis]) };
}
