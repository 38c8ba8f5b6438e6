import { FRICTION } from './box';

/** Two surfaces that have met. Fractions are kept in arrays, since V8 would box them as arguments. */
export class Touch {
  /** The way that the first must go. */
  readonly normal = new Float64Array(3);
  readonly depth = new Float64Array(1);
  /** The first's move in the last substep, as seen from the second. */
  readonly slip = new Float64Array(3);
  /** Of both together. */
  readonly give = new Float64Array(1);
  readonly push = new Float64Array(3);

  /** Works out the push that parts them, with friction. */
  resolve(): void {
    const { normal, slip, push } = this;
    const depth = this.depth[0];
    const inwards = slip[0] * normal[0] + slip[1] * normal[1] + slip[2] * normal[2];
    for (let axis = 0; axis < 3; axis++) slip[axis] -= inwards * normal[axis];
    const held = Math.min(1, (FRICTION * depth) / Math.sqrt(slip[0] ** 2 + slip[1] ** 2 + slip[2] ** 2 + 1e-30));
    for (let axis = 0; axis < 3; axis++) push[axis] = (normal[axis] * depth - slip[axis] * held) / this.give[0];
  }
}
