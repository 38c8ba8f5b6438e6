import { type Springs, squareBetween } from './weave';

// These are all squares of a thread's length over its length at rest.
/** Threads past a threshold are watched. It rises when they are too many, so that the worst get all their passes. */
const LOWEST_THRESHOLD = 1.018 ** 2;
const HIGHEST_THRESHOLD = 1.03 ** 2;
const LEEWAY = 0.008;
const CRITICAL = 1.039 ** 2;
const TEARING = 1.045 ** 2;
const TORN = 1.35 ** 2;
/** In searches, of which a step has four or more. A jerk soon passes, and a snag does not. */
const PATIENCE = 36;
const LEAST_BUDGET = 2000;
const PASSES = 6;

const TAUT = 1;
export const SNAGGED = 2;

/** A whole cloth may hang by a few threads. Those few get more passes, within a budget. */
export class Strain {
  /** At the place of each mass that such a thread ends on: `TAUT` or `SNAGGED`. */
  readonly marks: Uint8Array;
  /** For each substep. */
  passes = 0;
  /** Some thread is near its limit, and no pass will save it if it is pulled harder. */
  isCritical = false;
  private count = 0;
  private threshold = LOWEST_THRESHOLD;
  private readonly patience: number;
  private readonly taut: Int32Array;
  private readonly suffering: Uint8Array;

  constructor(
    private readonly positions: Float64Array,
    private readonly threads: Springs,
    isPinned: boolean,
  ) {
    // Pins draw a cloth out again after it has slipped through something. A loose one stays impaled.
    this.patience = isPinned ? 0 : PATIENCE;
    this.marks = new Uint8Array(positions.length);
    this.suffering = new Uint8Array(threads.squares.length);
    this.taut = new Int32Array(threads.squares.length);
  }

  find(): void {
    const { positions, marks, taut, suffering, threshold } = this;
    const { ends, squares } = this.threads;
    let count = 0;
    marks.fill(0);
    this.isCritical = false;
    for (let thread = 0; thread < squares.length; thread++) {
      const square = squareBetween(positions, ends[thread * 2], ends[thread * 2 + 1]);
      if (square < squares[thread] * threshold) continue;
      this.isCritical ||= square > squares[thread] * CRITICAL;
      const isTearing = square > squares[thread] * TEARING;
      suffering[thread] = isTearing ? Math.min(2 * PATIENCE, suffering[thread] + 1) : Math.max(0, suffering[thread] - 1);
      const mark = (isTearing && suffering[thread] > this.patience) || square > squares[thread] * TORN ? SNAGGED : TAUT;
      marks[ends[thread * 2]] |= mark;
      marks[ends[thread * 2 + 1]] |= mark;
      taut[count++] = thread;
    }
    this.count = count;
    const affordable = Math.floor(Math.max(LEAST_BUDGET, squares.length) / count);
    this.passes = count && Math.min(this.isCritical ? 2 * PASSES : PASSES, affordable);
    const change = affordable < 6 * PASSES ? LEEWAY / 4 : -LEEWAY / 16;
    this.threshold = Math.min(HIGHEST_THRESHOLD, Math.max(LOWEST_THRESHOLD, threshold + change));
  }

  /** One pass. */
  limit(): void {
    const { positions, taut, count } = this;
    const { ends, squares } = this.threads;
    for (let at = 0; at < count; at++) {
      const a = ends[taut[at] * 2];
      const b = ends[taut[at] * 2 + 1];
      const most = squares[taut[at]] * (this.threshold + LEEWAY);
      const x = positions[b] - positions[a];
      const y = positions[b + 1] - positions[a + 1];
      const z = positions[b + 2] - positions[a + 2];
      const share = Math.max(0, 0.5 - most / (x * x + y * y + z * z + most));
      positions[a] += x * share;
      positions[a + 1] += y * share;
      positions[a + 2] += z * share;
      positions[b] -= x * share;
      positions[b + 1] -= y * share;
      positions[b + 2] -= z * share;
    }
  }
}
