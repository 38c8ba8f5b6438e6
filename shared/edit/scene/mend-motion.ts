// Frames and keys with numbers that a 32-bit float cannot hold.
import { CHANNEL_WIDTHS, type Keys, keysOf, mapKeys, type Track } from '../../model/clip';
import { IDENTITY } from '../../model/matrix';
import type { Model } from '../../model/model';
import { counting, gather } from '../../model/vertices';
import { mapSharing } from '../parts';

export const fitsFloat = (value: number): boolean => Math.abs(value) <= 3e38;
export const isSoundTrack = (track: Track): boolean => keysOf(track).every(({ values }) => values.every(fitsFloat));

function soundKeys(keys: Keys, width: number): Keys | undefined {
  if (keys.values.every(fitsFloat)) return keys;
  const kept = counting(keys.times.length).filter((key) => keys.values.subarray(key * width, (key + 1) * width).every(fitsFloat));
  return kept.length ? { times: gather(keys.times, 1, kept), values: gather(keys.values, width, kept) } : undefined;
}

/** Such a cell of a matrix becomes the identity's, and such a key goes. */
export function mendMotion(model: Model): Model {
  const frames = mapSharing(model.frames, (frame) =>
    frame.matrix.every(fitsFloat)
      ? frame
      : { ...frame, matrix: frame.matrix.map((value, cell) => (fitsFloat(value) ? value : IDENTITY[cell])) },
  );
  const clips = mapSharing(model.clips, (clip) =>
    clip.tracks.every(isSoundTrack)
      ? clip
      : {
          ...clip,
          tracks: clip.tracks.map((track) => mapKeys(track, (keys, channel) => soundKeys(keys, CHANNEL_WIDTHS[channel]))),
        },
  );
  return { ...model, frames, clips };
}
