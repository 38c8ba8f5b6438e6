import { type Box, cross, EDGES, SIDE, SPRINGS, SUBSTEP, sideOf } from './box';
import { Spot } from './spot';
import { Touch } from './touch';

/** Boxes bend, so edges are tried against a block that is a little too big. */
const SKIN = 1.08;
/** Blocks that overlap by more are moved apart whole. */
const DEEPEST = 0.03 * SIDE;
/** How much of an old overlap is undone in a substep. More would throw the boxes. */
const RECOVERY = 0.6 * SUBSTEP;

const direction = new Float64Array(3);
/** The way from the second box to the first along which they overlap least, and by how much. */
const parting = new Float64Array(4);
const corners = new Float64Array(24);
const range = new Float64Array(2);
const [ours, theirs, touch] = [new Spot(), new Spot(), new Touch()];

/** Tries the 15 directions that can separate two blocks. False if one does, with room to spare. */
function findParting(a: Box, b: Box): boolean {
  const x = a.centre[0] - b.centre[0];
  const y = a.centre[1] - b.centre[1];
  const z = a.centre[2] - b.centre[2];
  if (x * x + y * y + z * z > (2.4 * SIDE) ** 2) return false;
  parting[3] = Infinity;
  for (let k = 0; k < 15; k++) {
    if (k < 6) for (let axis = 0; axis < 3; axis++) direction[axis] = (k < 3 ? a : b).duals[(k % 3) * 3 + axis];
    else cross(a.axes, (k % 3) * 3, b.axes, (((k / 3) | 0) - 2) * 3, direction, 0);
    const length = Math.sqrt(direction[0] ** 2 + direction[1] ** 2 + direction[2] ** 2);
    if (length < 1e-3) continue;
    const apart = x * direction[0] + y * direction[1] + z * direction[2];
    let reach = 0;
    for (let at = 0; at < 9; at += 3)
      reach +=
        Math.abs(a.axes[at] * direction[0] + a.axes[at + 1] * direction[1] + a.axes[at + 2] * direction[2]) +
        Math.abs(b.axes[at] * direction[0] + b.axes[at + 1] * direction[1] + b.axes[at + 2] * direction[2]);
    const overlap = (reach - Math.abs(apart)) / length;
    if (overlap < (1 - SKIN) * SIDE) return false;
    if (overlap >= parting[3]) continue;
    parting[3] = overlap;
    for (let axis = 0; axis < 3; axis++) parting[axis] = direction[axis] / (apart < 0 ? -length : length);
  }
  return true;
}

/** Leaves in `range` the stretch of an edge that is inside the other box. */
function clip(from: number, to: number): boolean {
  range[0] = 0;
  range[1] = 1;
  for (let axis = 0; axis < 3; axis++) {
    const start = corners[from * 3 + axis];
    const run = corners[to * 3 + axis] - start || 1e-12;
    const low = (-SKIN - start) / run;
    const high = (SKIN - start) / run;
    range[0] = Math.max(range[0], Math.min(low, high));
    range[1] = Math.min(range[1], Math.max(low, high));
  }
  return range[0] <= range[1];
}

/** Pushes the edges of `a` out of `b`, along the touch's normal. */
function pressEdges(a: Box, b: Box): void {
  const { normal } = touch;
  for (let at = 0; at < 24; at += 3) b.locate(a.positions, at, corners, at);
  for (let edge = 0; edge < EDGES; edge++) {
    const { a: from, b: to } = SPRINGS[edge];
    if (!clip(from, to)) continue;
    for (let end = 0; end < 2; end++) {
      for (let axis = 0, at = 0; axis < 3; axis++, at += 3) {
        ours.place[axis] = sideOf(from, axis) + range[end] * (sideOf(to, axis) - sideOf(from, axis));
        const place = corners[from * 3 + axis] + range[end] * (corners[to * 3 + axis] - corners[from * 3 + axis]);
        const facing = b.axes[at] * normal[0] + b.axes[at + 1] * normal[1] + b.axes[at + 2] * normal[2];
        // On the face, edge or corner of `b` that is turned towards `a`.
        theirs.place[axis] = Math.abs(facing) > 0.2 * SIDE ? Math.sign(facing) : Math.min(1, Math.max(-1, place));
      }
      pressSpots(a, b);
    }
  }
}

function pressSpots(a: Box, b: Box): void {
  const { normal, slip } = touch;
  ours.find(a);
  theirs.find(b);
  let depth = 0;
  let closing = 0;
  for (let axis = 0; axis < 3; axis++) {
    slip[axis] = ours.move[axis] - theirs.move[axis];
    depth += (theirs.position[axis] - ours.position[axis]) * normal[axis];
    closing -= slip[axis] * normal[axis];
  }
  touch.depth[0] = Math.min(depth, closing + RECOVERY);
  if (touch.depth[0] <= 0) return;
  touch.give[0] = ours.give[0] + theirs.give[0];
  touch.resolve();
  ours.push(a.positions, touch.push, 1);
  theirs.push(b.positions, touch.push, -1);
}

/** For one substep. Edges are tried and not only corners, or crossed boxes would sink into each other. */
export function collide(a: Box, b: Box): void {
  if (!findParting(a, b)) return;
  for (let axis = 0; axis < 3; axis++) touch.normal[axis] = parting[axis];
  pressEdges(a, b);
  for (let axis = 0; axis < 3; axis++) touch.normal[axis] = -parting[axis];
  pressEdges(b, a);
}

/** The last resort, when boxes are forced together. Says whether they had to be moved. */
export function prise(a: Box, b: Box): boolean {
  if (!findParting(a, b) || parting[3] <= DEEPEST) return false;
  for (let axis = 0; axis < 3; axis++) direction[axis] = (parting[axis] * (parting[3] - 0.8 * DEEPEST)) / 2;
  a.shift(direction);
  for (let axis = 0; axis < 3; axis++) direction[axis] *= -1;
  b.shift(direction);
  return true;
}
