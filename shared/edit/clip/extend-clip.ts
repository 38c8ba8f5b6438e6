import { Poser } from '../../animation/poser';
import { type Clip, spanOf, ticksPerFrame } from '../../model/clip';
import { byId, type Frame } from '../../model/model';
import { setKey } from './edit-keys';

/** Holds the last pose for more frames. A clip is as long as its keys, so one bone gets a key at the new end. */
export function extendClip(clip: Clip, frames: readonly Frame[], count: number): Clip {
  const { end } = spanOf(clip);
  const frame = byId(frames).get(clip.tracks.find((track) => track.frame !== null)?.frame ?? 0) ?? frames.at(0);
  if (!frame) return clip;
  const poser = new Poser(frames);
  poser.pose([{ clip, tick: end, weight: 1 }]);
  const local = poser.localOf(frame);
  return setKey(setKey(clip, frame, end, local), frame, end + count * ticksPerFrame(clip), local);
}
