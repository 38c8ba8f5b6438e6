import { create } from 'zustand';
import { advance, type Mix, secondsOfMix } from '../../shared/animation/playback';
import { frameCountOf, secondsOf } from '../../shared/model/clip';
import { byId, type Id } from '../../shared/model/model';
import { useDocument } from './document';

export interface PlaybackState {
  /** Null shows the rest pose. */
  readonly clip: Id | null;
  readonly other: Id | null;
  readonly blend: number;
  /** From 0 to 1 over the clip. It changes on every frame, so components do not select it. */
  readonly phase: number;
  readonly playing: boolean;
  readonly loops: boolean;
  readonly reversed: boolean;
  readonly speed: number;
}

const AT_REST = { clip: null, other: null, blend: 0.5, phase: 0, playing: false };

export const usePlayback = create<PlaybackState>(() => ({ ...AT_REST, loops: true, reversed: false, speed: 1 }));

export function currentMix(): Mix | undefined {
  const clips = byId(useDocument.getState().model?.clips ?? []);
  const { clip, other, blend } = usePlayback.getState();
  const main = clips.get(clip ?? 0);
  return main && { clip: main, other: clips.get(other ?? 0), blend };
}

/** The frames that the Time slider counts: the main clip's, or the other's where the main one is a single pose. */
export function frameCountOfMix({ clip, other }: Mix): number {
  return frameCountOf(clip) || (other ? frameCountOf(other) : 0);
}

export function chooseClip(clip: Id | null): void {
  usePlayback.setState(({ other, playing }) => ({
    clip,
    phase: 0,
    other: clip === null || other === clip ? null : other,
    playing: playing && clip !== null,
  }));
}

export function togglePlaying(): void {
  if (usePlayback.getState().clip === null) chooseClip(useDocument.getState().model?.clips[0]?.id ?? null);
  usePlayback.setState(({ playing, phase, reversed }) => {
    const [start, end] = reversed ? [1, 0] : [0, 1];
    return { playing: !playing, phase: !playing && phase === end ? start : phase };
  });
}

export function goToFrame(frame: number): void {
  const mix = currentMix();
  const count = mix ? frameCountOfMix(mix) : 0;
  usePlayback.setState({ phase: count ? Math.min(1, Math.max(0, frame / count)) : 0, playing: false });
}

export function stepFrames(step: 1 | -1): void {
  const mix = currentMix();
  const { phase, loops } = usePlayback.getState();
  const count = mix ? frameCountOfMix(mix) : 0;
  const wraps = loops && phase === (step > 0 ? 1 : 0);
  // From between two frames, a step goes to the nearer whole one on that side.
  goToFrame(wraps ? (1 - phase) * count : step > 0 ? Math.floor(phase * count + 1e-6) + 1 : Math.ceil(phase * count - 1e-6) - 1);
}

export function passTime(seconds: number): void {
  const mix = currentMix();
  const { phase, loops, reversed, speed } = usePlayback.getState();
  const length = mix ? secondsOfMix(mix) : 0;
  const next = length > 0 ? advance(phase, ((reversed ? -speed : speed) * seconds) / length, loops) : { phase: 0, ended: true };
  usePlayback.setState({ phase: next.phase, playing: !next.ended });
}

useDocument.subscribe(({ model, openCount }, before) => {
  const clips = model?.clips ?? [];
  const { clip, other } = usePlayback.getState();
  if (openCount !== before.openCount)
    usePlayback.setState({ ...AT_REST, clip: clips.find((each) => secondsOf(each) > 0)?.id ?? null });
  else if (clip !== null && !byId(clips).has(clip)) chooseClip(null);
  else if (other !== null && !byId(clips).has(other)) usePlayback.setState({ other: null });
});
