import { STEP_SECONDS, type Task } from '../simulation/loop';

/** From the pool's middle to each wall. The still surface is at 0. */
export const POOL_REACH = 3.5;
export const POOL_DEPTH = 1;
export const GRID_SIZE = 256;

/** The square of the cells that a wave crosses in a step. Past 0.5, less the viscosity's share, it would blow up. */
const PULL = 0.22;
/** Evens out neighbours' speeds, which calms the ripples that are too fine for the grid. */
const VISCOSITY = 0.018;
/** Draws the level back to 0, where water was added or taken. */
const LEVELLING = 2e-5;
/** Keeps dying ripples from becoming subnormal numbers, which are slow. */
const TRICKLE = 1e-20;

/**
 * A point on the surface. Fractions travel in objects, since V8 would box them as arguments. These have
 * classes, since a literal shares its layout with other code's, which may box the fields too.
 */
export class Probe {
  x = 0;
  z = 0;
  height = 0;
}

/** A ridge that runs round a circle, or at radius 0 a mound. `width` is from its crest to its foot. */
export class Swell extends Probe {
  radius = 0;
  width = 0;
}

/** A grid of heights in which neighbours pull on each other. Waves bounce off its edges. */
export class Waves implements Task {
  /** Row by row along Z. */
  readonly heights: Float32Array;
  /** Ripples lose their height at this rate each second. */
  damping = 0.5;
  /** The change of height in the last step. */
  private rises: Float32Array;
  private nextRises: Float32Array;
  private readonly cellsPerUnit: number;

  constructor(readonly size = GRID_SIZE) {
    [this.heights, this.rises, this.nextRises] = [0, 1, 2].map(() => new Float32Array(size * size));
    this.cellsPerUnit = size / (2 * POOL_REACH);
  }

  step(): void {
    const { size, heights, rises, nextRises } = this;
    const kept = 1 - 2 * this.damping * STEP_SECONDS;
    const last = size - 1;
    for (let row = 0; row < size; row++) {
      const up = row > 0 ? -size : 0;
      const down = row < last ? size : 0;
      let at = row * size;
      let height = heights[at];
      let rise = rises[at];
      let leftHeight = height;
      let leftRise = rise;
      for (let column = 0; column < size; column++, at++) {
        const right = column < last ? at + 1 : at;
        const rightHeight = heights[right];
        const rightRise = rises[right];
        const pull = leftHeight + rightHeight + heights[at + up] + heights[at + down] - 4 * height;
        const drag = leftRise + rightRise + rises[at + up] + rises[at + down] - 4 * rise;
        nextRises[at] = rise * kept + pull * PULL + drag * VISCOSITY - height * LEVELLING + TRICKLE;
        leftHeight = height;
        leftRise = rise;
        height = rightHeight;
        rise = rightRise;
      }
    }
    for (let at = 0; at < heights.length; at++) heights[at] += nextRises[at];
    this.rises = nextRises;
    this.nextRises = rises;
  }

  /** A negative height makes a hollow. */
  raise(swell: Readonly<Swell>): void {
    const { size, heights, cellsPerUnit } = this;
    const x = (swell.x + POOL_REACH) * cellsPerUnit - 0.5;
    const z = (swell.z + POOL_REACH) * cellsPerUnit - 0.5;
    const radius = swell.radius * cellsPerUnit;
    const width = swell.width * cellsPerUnit;
    const reach = radius + width;
    const lastColumn = Math.min(size - 1, x + reach) | 0;
    const lastRow = Math.min(size - 1, z + reach) | 0;
    for (let row = Math.max(0, z - reach) | 0; row <= lastRow; row++) {
      for (let column = Math.max(0, x - reach) | 0; column <= lastColumn; column++) {
        const offCrest = (Math.sqrt((column - x) * (column - x) + (row - z) * (row - z)) - radius) / width;
        const within = 1 - offCrest * offCrest;
        if (within > 0) heights[row * size + column] += swell.height * within * within;
      }
    }
  }

  /** A hollow, with the water that was in it thrown up all round. It changes the swell. */
  drop(swell: Swell): void {
    this.raise(swell);
    swell.radius = swell.width;
    swell.width *= 0.625;
    swell.height *= -0.25;
    this.raise(swell);
  }

  /** Fills in the probe's height. */
  measure(probe: Probe): void {
    const { size, heights, cellsPerUnit } = this;
    const x = Math.max(0, Math.min(size - 1.001, (probe.x + POOL_REACH) * cellsPerUnit - 0.5));
    const z = Math.max(0, Math.min(size - 1.001, (probe.z + POOL_REACH) * cellsPerUnit - 0.5));
    const at = (z | 0) * size + (x | 0);
    const near = heights[at] + (heights[at + 1] - heights[at]) * (x - (x | 0));
    const far = heights[at + size] + (heights[at + size + 1] - heights[at + size]) * (x - (x | 0));
    probe.height = near + (far - near) * (z - (z | 0));
  }
}
