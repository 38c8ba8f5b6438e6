import { CylinderGeometry, Plane, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Collider } from '../collision/collider';
import { pointsIn, trianglesOf } from '../collision/testing/shapes';
import { Random } from '../simulation/random';
import { Box, GRAVITY, SIDE, SPRINGS, SUBSTEP } from './box';
import { rowOfBoxes, YARD_RADIUS, Yard } from './yard';

const yardOf = (boxes, model?) => new Yard(boxes, new Random(1), model);
const post = () => new Collider([trianglesOf(new CylinderGeometry(0.15, 0.15, 1).translate(0, 0.5, 0))]);

function run(yard, steps, afterEach = (_) => {}) {
  for (let step = 0; step < steps; step++) {
    yard.step();
    afterEach(step);
  }
}

function energiesOf({ boxes, jelly }) {
  let [motion, stored] = [0, 0];
  for (const { positions, previous } of boxes) {
    const points = pointsIn(positions);
    motion += positions.reduce((sum, value, at) => sum + ((value - previous[at]) / SUBSTEP) ** 2 / 2, 0);
    for (const { y } of points) stored += GRAVITY * y;
    for (const { a, b, length } of SPRINGS) stored += (jelly.stiffness * (points[a].distanceTo(points[b]) - length) ** 2) / 2;
  }
  return { motion, total: motion + stored };
}

/** Each corner's three edges, which span a positive volume unless the box has folded. */
function leastVolume(points) {
  const volumes = points.map((_, mass) => {
    const [x, y, z] = [1, 2, 4].map((bit) => points[mass | bit].clone().sub(points[mass & ~bit]));
    return x.cross(y).dot(z) / SIDE ** 3;
  });
  return Math.min(...volumes);
}

/** How far the corners, the middles of the edges and the centre of one box are under all six faces of another, as a share of a side. */
function depthIn(outer, inner) {
  const middle = (points) => points.reduce((sum, point) => sum.add(point), new Vector3()).divideScalar(points.length);
  const faces = [1, 2, 4].flatMap((bit) =>
    [0, bit].map((side) => {
      const [a, b, c, d] = outer.filter((_, mass) => (mass & bit) === side);
      const normal = d.clone().sub(a).cross(c.clone().sub(b)).normalize();
      const plane = new Plane().setFromNormalAndCoplanarPoint(normal, middle([a, b, c, d]));
      return plane.distanceToPoint(middle(outer)) > 0 ? plane : plane.negate();
    }),
  );
  const probes = [...inner, ...SPRINGS.map(({ a, b }) => middle([inner[a], inner[b]]))];
  return Math.max(...probes.map((probe) => Math.min(...faces.map((face) => face.distanceToPoint(probe))))) / SIDE;
}

function deepestIn({ boxes }) {
  let deepest = 0;
  for (const a of boxes)
    for (const b of boxes)
      if (a !== b && new Vector3(...a.centre).distanceTo(new Vector3(...b.centre)) < 1.7 * SIDE)
        deepest = Math.max(deepest, depthIn(pointsIn(a.positions), pointsIn(b.positions)));
  return deepest;
}

describe('spring boxes', () => {
  it('have 8 masses and 28 springs', () => {
    expect(new Box(0, 0, 0).positions).toHaveLength(8 * 3);
    expect(new Set(SPRINGS.map(({ a, b }) => `${a} ${b}`)).size).toBe(28);
    expect(SPRINGS.map(({ length }) => Math.round((length / SIDE) ** 2)).join('')).toBe(`${'1'.repeat(12)}${'2'.repeat(12)}3333`);
  });

  it.each([0.5, 1, 10])('lose energy and come to rest, at a damping of %d', (damping) => {
    const yard = yardOf([0, 1, 2, 3].map((level) => new Box(0.17 * level, 0.4 + 0.6 * level, 0.05 * level, level)));
    yard.jelly.damping = damping;
    const totals = [energiesOf(yard).total];
    run(yard, 1800, (step) => step % 30 === 29 && totals.push(energiesOf(yard).total));
    for (const [at, total] of totals.slice(1).entries()) expect(total).toBeLessThan(totals[at] + 1e-3 * totals[0]);
    expect(totals.at(-1)).toBeLessThan(totals[0] / 2);
    expect(energiesOf(yard).motion).toBeLessThan(0.01);
  });

  it('squash as they land, and spring back', () => {
    const yard = yardOf([new Box(0, 1, 0)]);
    const heights = [];
    run(yard, 600, () => heights.push((2 * yard.boxes[0].axes[4]) / SIDE));
    expect(Math.min(...heights)).toBeLessThan(0.8);
    expect(heights.at(-1)).toBeGreaterThan(0.94);
  });

  it.each([0, Math.PI / 4])('stand on one another, turned by %d', (turn) => {
    const yard = yardOf([new Box(0, SIDE / 2, 0), new Box(0, 1.6 * SIDE, 0, turn)]);
    run(yard, 600);
    expect(yard.boxes[1].centre[1] / SIDE).toBeCloseTo(1.38, 1);
    expect(deepestIn(yard)).toBeLessThan(0.02);
  });

  it('topple from an edge', () => {
    const yard = yardOf([new Box(0, SIDE / 2, 0), new Box(0.7 * SIDE, 1.6 * SIDE, 0)]);
    run(yard, 300);
    expect(yard.boxes[1].centre[1]).toBeLessThan(0.75 * SIDE);
  });

  it('part when they start in the same place', () => {
    const yard = yardOf([0, 1, 2, 3].map(() => new Box(0, 1, 0)));
    expect(deepestIn(yard)).toBeCloseTo(0.5);
    run(yard, 1);
    expect(deepestIn(yard)).toBeLessThan(0.05);
  });

  it('jump one at a time, the same way for the same seed', () => {
    const [first, again, other] = [1, 1, 2].map((seed) => {
      const random = new Random(seed);
      const yard = new Yard(rowOfBoxes(random), random);
      run(yard, 300);
      yard.jump(yard.boxes[2]);
      run(yard, 25);
      expect(yard.boxes.map(({ centre }) => centre[1] > 0.9)).toEqual([false, false, true, false]);
      return yard.boxes[2].positions;
    });
    expect(again).toEqual(first);
    expect(other).not.toEqual(first);
  });

  it('follow the hand, but not through the model', () => {
    const [free, stopped] = [undefined, post()].map((model) => {
      const yard = yardOf([new Box(1, SIDE / 2, 0)], model);
      yard.hand.take(yard.boxes[0], [1, SIDE / 2, 0]);
      yard.hand.target.set([0, 0.5, 0]);
      run(yard, 120);
      return yard.boxes[0].centre;
    });
    expect(new Vector3(...free).distanceTo(new Vector3(0, 0.5, 0))).toBeLessThan(0.01);
    expect(Math.hypot(stopped[0], stopped[2])).toBeGreaterThan(0.15 + 0.35 * SIDE);
  });

  it('stay finite, unfolded and out of each other through 100,000 steps of abuse', () => {
    const random = new Random(8);
    const yard = new Yard(rowOfBoxes(random), random, post());
    const any = () => yard.boxes[Math.floor(random.next() * 4)];
    let [deepest, flattest, furthest] = [0, 1, 0];
    run(yard, 100_000, (step) => {
      const chance = random.next();
      if (chance < 0.03) yard.jump(any());
      else if (chance < 0.04) yard.hand.release();
      else if (chance < 0.06)
        yard.hand.take(
          any(),
          [0, 0, 0].map(() => random.between(-2, 2)),
        );
      else if (chance < 0.1) yard.hand.target.set(any().centre);
      else if (chance < 0.11) yard.hand.target.set([0, 0, 0].map(() => random.between(-1000, 1000)));
      else if (chance < 0.112)
        Object.assign(yard.jelly, { stiffness: 150 * 13 ** random.next(), damping: 0.5 * 20 ** random.next() });
      if (step % 10) return;
      deepest = Math.max(deepest, deepestIn(yard));
      for (const { positions, centre } of yard.boxes) {
        flattest = Math.min(flattest, leastVolume(pointsIn(positions)));
        furthest = Math.max(furthest, Math.hypot(centre[0], centre[2]));
      }
    });
    expect(yard.boxes.every(({ positions }) => positions.every(Number.isFinite))).toBe(true);
    expect(deepest).toBeLessThan(0.1);
    expect(flattest).toBeGreaterThan(0.3);
    expect(furthest).toBeLessThan(YARD_RADIUS);
  }, 180_000);
});
