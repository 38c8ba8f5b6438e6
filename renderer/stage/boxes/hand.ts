import { type Box, GRAVITY, SUBSTEP } from './box';
import { Spot } from './spot';

/** In a substep: the hardest pull, which is four times a box's weight, and the fastest move. */
const STRENGTH = 4 * 8 * GRAVITY * SUBSTEP ** 2;
const FASTEST = 6 * SUBSTEP;
const EAGERNESS = 12 * SUBSTEP;

/** Draws a spot on a box towards `target`. A box that is let go keeps its speed, so it can be thrown. */
export class Hand {
  readonly target = new Float64Array(3);
  private readonly spot = new Spot();
  private readonly push = new Float64Array(3);
  private box: Box | undefined;

  take(box: Box, point: readonly number[]): void {
    const { place } = this.spot;
    this.box = box;
    this.target.set(point);
    box.locate(this.target, 0, place, 0);
    place.set(place.map((value) => Math.min(1, Math.max(-1, value))));
  }

  release(): void {
    this.box = undefined;
  }

  /** For one substep. */
  pull(): void {
    const { box, spot, target, push } = this;
    if (!box) return;
    spot.find(box);
    for (let axis = 0; axis < 3; axis++) push[axis] = target[axis] - spot.position[axis];
    const haste = Math.min(EAGERNESS, FASTEST / Math.sqrt(push[0] ** 2 + push[1] ** 2 + push[2] ** 2));
    for (let axis = 0; axis < 3; axis++) push[axis] = (push[axis] * haste - spot.move[axis]) / spot.give[0];
    const share = Math.min(1, STRENGTH / Math.sqrt(push[0] ** 2 + push[1] ** 2 + push[2] ** 2));
    for (let axis = 0; axis < 3; axis++) push[axis] *= share;
    spot.push(box.previous, push, -1);
  }
}
