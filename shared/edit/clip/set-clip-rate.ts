import type { Id, Model } from '../../model/model';
import { mapSharing } from '../parts';

/** Changes how fast the keys play, and not their ticks. Clips whose rate was guessed with this one's follow it. */
export function setClipRate(model: Model, id: Id, ticksPerSecond: number): Model {
  const wasGuessed = model.clips.some((clip) => clip.id === id && clip.rateGuessed);
  const clips = mapSharing(model.clips, (clip) =>
    clip.id === id || (wasGuessed && clip.rateGuessed) ? { ...clip, ticksPerSecond, rateGuessed: undefined } : clip,
  );
  return { ...model, clips };
}
