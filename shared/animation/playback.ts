import { type Clip, secondsOf, spanOf } from '../model/clip';
import type { Layer } from './poser';

/** One clip, or two mixed. Both are at the same share of their length, so a walk and a run keep step. */
export interface Mix {
  readonly clip: Clip;
  readonly other?: Clip;
  /** The other clip's share, from 0 to 1. */
  readonly blend: number;
}

export function secondsOfMix({ clip, other, blend }: Mix): number {
  const own = secondsOf(clip);
  // A single pose has no length to pull the other's towards.
  return other && secondsOf(other) > 0 ? (own > 0 ? own + (secondsOf(other) - own) * blend : secondsOf(other)) : own;
}

/** `phase` runs from 0 to 1 over the clips. */
export function layersAt({ clip, other, blend }: Mix, phase: number): Layer[] {
  const layer = (each: Clip, weight: number): Layer => {
    const { start, end } = spanOf(each);
    return { clip: each, tick: start + (end - start) * phase, weight };
  };
  return other ? [layer(clip, 1 - blend), layer(other, blend)] : [layer(clip, 1)];
}

/** The phase after a `step`, which may be negative, and whether that ends the playing. */
export function advance(phase: number, step: number, loops: boolean): { phase: number; ended: boolean } {
  const next = phase + step;
  if (next >= 0 && next <= 1) return { phase: next, ended: false };
  return loops ? { phase: next - Math.floor(next), ended: false } : { phase: next > 1 ? 1 : 0, ended: true };
}
