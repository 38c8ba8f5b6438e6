import { Quaternion } from 'three/src/math/Quaternion.js';
import { matrixKeys, mergedTimes } from '../../animation/bake';
import { partKeysOf } from '../../animation/sample';
import { type Clip, type Keys, keysOf, mapKeys, spanOf, type Track, ticksPerFrame } from '../../model/clip';
import { type Matrix, matrixAt, multiply, transformPoints } from '../../model/matrix';
import type { Id, Model } from '../../model/model';
import { decompose } from '../../model/transform';
import { mapSharing } from '../parts';
import { tidy } from '../tidy';
import { tidyMatrix } from './set-frame-matrix';

/** Whether a matrix only moves, turns, mirrors and scales evenly, so that keys of every kind can follow it. */
export function isSimilarity(matrix: Matrix): boolean {
  const { scale } = decompose(matrix);
  return scale.every((value) => value !== 0 && Math.abs(value / scale[0] - 1) < 1e-4);
}

function withoutTranslation(matrix: Matrix): Matrix {
  return matrix.map((value, cell) => (cell >= 12 && cell < 15 ? 0 : value));
}

/** Passes the values of vector keys through `change`, and their slopes through `changeSlopes`. */
export function mapVectorKeys(
  { times, values, curve }: Keys,
  change: (values: Float64Array) => Float64Array,
  changeSlopes = change,
): Keys {
  return {
    times,
    values: tidy(change(values)),
    curve: curve?.kind === 'bezier' ? { ...curve, slopes: changeSlopes(curve.slopes) } : curve,
  };
}

export function mapRuns(values: Float64Array, width: number, change: (at: number) => ArrayLike<number>): Float64Array {
  const out = new Float64Array(values.length);
  for (let at = 0; at < values.length; at += width) out.set(change(at), at);
  return tidy(out);
}

const MOST_BAKED_KEYS = 5000;

/** The keys that give `before × pose × after` for each pose of `track`, whose frame rests at `rest`. */
export function transformTrack(track: Track, clip: Clip, rest: Matrix, before: Matrix, after?: Matrix): Track {
  if (keysOf(track).length === 0) return track;
  const changeMatrices = ({ times, values }: Keys): Keys => ({
    times,
    values: mapRuns(values, 16, (at) => multiply(before, after ? multiply(matrixAt(values, at), after) : matrixAt(values, at))),
  });
  if (after || !isSimilarity(before)) {
    const { start, end } = spanOf(clip);
    const count = Math.min(MOST_BAKED_KEYS, Math.floor((end - start) / ticksPerFrame(clip)));
    const frames = Float64Array.from({ length: count }, (_, frame) => Math.round(start + frame * ticksPerFrame(clip)));
    const baked = matrixKeys(partKeysOf([track]), rest, mergedTimes([frames, ...keysOf(track).map(({ times }) => times)]));
    return { frame: track.frame, frameName: track.frameName, x: track.x, matrix: changeMatrices(baked) };
  }
  const { rotation, scale } = decompose(before);
  return mapKeys(track, (keys, channel) => {
    const { values } = keys;
    if (channel === 'position')
      return mapVectorKeys(
        keys,
        (points) => transformPoints(points, before),
        (slopes) => transformPoints(slopes, withoutTranslation(before)),
      );
    if (channel === 'rotation')
      return {
        ...keys,
        values: mapRuns(values, 4, (at) =>
          new Quaternion(...rotation).multiply(new Quaternion().fromArray(values, at)).toArray(),
        ),
      };
    if (channel === 'scale') return mapVectorKeys(keys, (scales) => scales.map((value) => value * scale[0]));
    return channel === 'matrix' ? changeMatrices(keys) : keys;
  });
}

/** Puts a matrix before each of some frames' own, at rest and in every clip. */
export function premultiplyFrames(model: Model, befores: ReadonlyMap<Id, Matrix>): Model {
  const rests = new Map(model.frames.map(({ id, matrix }) => [id, matrix]));
  const frames = mapSharing(model.frames, (frame) => {
    const before = befores.get(frame.id);
    return before ? { ...frame, matrix: tidyMatrix(multiply(before, frame.matrix)) } : frame;
  });
  const clips = mapSharing(model.clips, (clip) => {
    const tracks = mapSharing(clip.tracks, (track) => {
      const before = befores.get(track.frame ?? 0);
      return before ? transformTrack(track, clip, rests.get(track.frame ?? 0) as Matrix, before) : track;
    });
    return tracks === clip.tracks ? clip : { ...clip, tracks };
  });
  return { ...model, frames, clips };
}
