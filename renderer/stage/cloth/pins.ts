import { type Pattern, squareBetween } from './weave';

/** In a step. Where the pins go further, the whole cloth is carried along. */
const LONGEST_TUG = 0.02;
const SLACK = 1.01 ** 2;

/** Holds some masses in place, and tethers the rest to them, which takes the load off the threads near the pins. */
export class Pins {
  /** Where the pins are to be at the end of the next step. */
  readonly anchors: Float64Array;
  /** For each mass, the square of its distance at rest from the nearest pin. Infinite where there are none. */
  readonly squares: Float64Array;
  private readonly now: Float64Array;
  private readonly places: Int32Array;
  /** For each mass, that pin's place in `now`. */
  private readonly nearest: Int32Array;

  constructor(
    private readonly positions: Float64Array,
    private readonly previous: Float64Array,
    { pins }: Pattern,
  ) {
    this.places = Int32Array.from(pins.flatMap((mass) => [mass * 3, mass * 3 + 1, mass * 3 + 2]));
    this.anchors = Float64Array.from(this.places, (at) => positions[at]);
    this.now = this.anchors.slice();
    this.squares = new Float64Array(positions.length / 3);
    this.nearest = new Int32Array(this.squares.length);
    for (const mass of this.squares.keys()) {
      const squares = pins.map((pin) => squareBetween(positions, mass * 3, pin * 3));
      this.squares[mass] = Math.min(...squares);
      this.nearest[mass] = squares.indexOf(this.squares[mass]) * 3;
    }
  }

  /** As a step begins. */
  keepUp(): void {
    const { positions, previous, anchors, now } = this;
    for (let axis = 0; axis < 3; axis++) {
      let mean = 0;
      for (let at = axis; at < now.length; at += 3) mean += ((anchors[at] - now[at]) * 3) / now.length;
      const excess = mean - Math.min(LONGEST_TUG, Math.max(-LONGEST_TUG, mean));
      if (!excess) continue;
      for (let at = axis; at < now.length; at += 3) now[at] += excess;
      for (let at = axis; at < positions.length; at += 3) {
        positions[at] += excess;
        previous[at] += excess;
      }
    }
  }

  /** For one substep. */
  move(substepsLeft: number): void {
    const { positions, anchors, now, nearest, squares } = this;
    if (!now.length) return;
    for (let at = 0; at < now.length; at++) now[at] += (anchors[at] - now[at]) / substepsLeft;
    // The threads share out what a third of the tethers take.
    for (let mass = 0, at = 0; mass < squares.length; mass += 3, at += 9) {
      const x = positions[at] - now[nearest[mass]];
      const y = positions[at + 1] - now[nearest[mass] + 1];
      const z = positions[at + 2] - now[nearest[mass] + 2];
      const square = x * x + y * y + z * z;
      if (square <= squares[mass] * SLACK) continue;
      const share = 1 - Math.sqrt((squares[mass] * SLACK) / square);
      positions[at] -= x * share;
      positions[at + 1] -= y * share;
      positions[at + 2] -= z * share;
    }
  }

  hold(): void {
    const { positions, places, now } = this;
    for (let at = 0; at < places.length; at++) positions[places[at]] = now[at];
  }
}
