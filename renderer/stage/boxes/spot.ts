import { type Box, FRICTION } from './box';

/** A place in a box, as a blend of its masses. */
export class Spot {
  readonly place = new Float64Array(3);
  /** As of `find`. */
  readonly position = new Float64Array(3);
  /** In the last substep. */
  readonly move = new Float64Array(3);
  /** How far it goes under a push that would move one mass by 1. */
  readonly give = new Float64Array(1);
  private readonly weights = new Float64Array(8);

  find({ positions, previous }: Box): void {
    const { place, position, move, give, weights } = this;
    for (let mass = 0; mass < 8; mass++) {
      const across = mass & 1 ? 1 + place[0] : 1 - place[0];
      const up = mass & 2 ? 1 + place[1] : 1 - place[1];
      weights[mass] = (across * up * (mass & 4 ? 1 + place[2] : 1 - place[2])) / 8;
    }
    give[0] = ((1 + place[0] * place[0]) * (1 + place[1] * place[1]) * (1 + place[2] * place[2])) / 8;
    for (let axis = 0; axis < 3; axis++) {
      let now = 0;
      let before = 0;
      for (let mass = 0; mass < 8; mass++) {
        now += weights[mass] * positions[mass * 3 + axis];
        before += weights[mass] * previous[mass * 3 + axis];
      }
      position[axis] = now;
      move[axis] = now - before;
    }
  }

  /** Shares a push among the masses, in a box's positions or its previous ones. */
  push(points: Float64Array, by: Float64Array, sign: 1 | -1): void {
    for (let mass = 0; mass < 8; mass++)
      for (let axis = 0; axis < 3; axis++) points[mass * 3 + axis] += sign * this.weights[mass] * by[axis];
  }
}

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
