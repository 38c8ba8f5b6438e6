// The pool's sounds, as samples.
import { Random } from '../simulation/random';

export const SAMPLE_RATE = 22050;
const PEAK = 0.9;

/** A filter that rings at one pitch, as a cavity does. */
function resonator(width: number): (input: number, hertz: number) => number {
  const decay = Math.exp((-Math.PI * width) / SAMPLE_RATE);
  let [last, beforeLast] = [0, 0];
  return (input, hertz) => {
    const angle = (2 * Math.PI * hertz) / SAMPLE_RATE;
    [last, beforeLast] = [
      input * (1 - decay) * Math.sin(angle) + 2 * decay * Math.cos(angle) * last - decay ** 2 * beforeLast,
      last,
    ];
    return last;
  };
}

/** It begins and ends in silence, so that it does not click. */
function render(length: number, sampleAt: (seconds: number) => number): Float32Array<ArrayBuffer> {
  const samples = Float32Array.from({ length: length * SAMPLE_RATE }, (_, at) => {
    const seconds = at / SAMPLE_RATE;
    return sampleAt(seconds) * Math.min(1, seconds / 0.008, (length - seconds) / 0.07);
  });
  const loudest = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return samples.map((sample) => (sample * PEAK) / loudest);
}

/** A rasping buzz that falls in pitch, through a nasal throat that opens and shuts. */
export function quackSamples(): Float32Array<ArrayBuffer> {
  const length = 0.24;
  const random = new Random(1);
  const throat = [resonator(160), resonator(220), resonator(320)];
  let cycles = 0;
  return render(length, (seconds) => {
    const open = Math.sin((Math.PI * seconds) / length) ** 0.6;
    cycles += ((215 + 45 * open - 220 * seconds) * random.between(0.7, 1.3)) / SAMPLE_RATE;
    const buzz = (1 - (cycles % 1)) ** 4 - 0.2 + 0.06 * random.between(-1, 1);
    return throat[0](buzz, 650 + 450 * open) + 1.6 * throat[1](buzz, 1350 + 450 * open) + 1.4 * throat[2](buzz, 2700);
  });
}

/** A burst of noise, then bubbles, each of which rises in pitch as it dies away. */
export function splashSamples(): Float32Array<ArrayBuffer> {
  const random = new Random(2);
  const spray = resonator(1800);
  const bubbles = Array.from({ length: 22 }, (_, at) => ({
    start: at ? random.between(0.04, 0.55) : 0.01,
    hertz: at ? random.between(450, 1700) : 190,
  }));
  return render(0.75, (seconds) =>
    bubbles.reduce(
      (sum, { start, hertz }) => {
        const age = Math.max(0, seconds - start);
        return (
          sum + (Math.sin(2 * Math.PI * hertz * age * (1 + 7 * age)) * Math.exp(-age * hertz * 0.06 - start * 3) * 70) / hertz
        );
      },
      spray(random.between(-1, 1), 900 + 2200 * Math.exp(-seconds * 6)) * 1.6 * Math.exp(-seconds * 7),
    ),
  );
}
