import { holdInPlace } from '../../../shared/animation/hold-in-place';
import type { Clip } from '../../../shared/model/clip';
import type { Frame } from '../../../shared/model/model';

const known = new WeakMap<Clip, { frames: readonly Frame[]; held: Clip }>();

/** The stage moves the model itself, so a clip's own travel is taken out. */
export function heldClip(clip: Clip, frames: readonly Frame[]): Clip {
  const entry = known.get(clip);
  const held = entry?.frames === frames ? entry.held : holdInPlace(clip, frames);
  known.set(clip, { frames, held });
  return held;
}
