import { type Clip, keyTimes, secondsOf, ticksPerFrame } from '../../model/clip';
import { withTickRate } from './retime-clip';

const FINE_RATE = 4800;

/** The same motion in another length of time. A coarse tick rate is raised where keys would fall between its ticks. */
export function stretchClip(clip: Clip, seconds: number): Clip {
  if (secondsOf(clip) === 0) return clip;
  const factor = seconds / secondsOf(clip);
  const staysWhole = keyTimes(clip).every((times) =>
    times.every((time) => Math.abs(time * factor - Math.round(time * factor)) < 1e-6),
  );
  const ticksPerSecond = staysWhole ? clip.ticksPerSecond : Math.max(FINE_RATE, clip.ticksPerSecond);
  return {
    ...withTickRate(clip, ticksPerSecond * factor),
    ticksPerSecond,
    ticksPerFrame: (ticksPerFrame(clip) * ticksPerSecond) / clip.ticksPerSecond,
  };
}
