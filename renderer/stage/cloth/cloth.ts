import { type Collider, REACH } from '../collision/collider';
import type { Task } from '../loop';
import { type Air, findNormals } from './air';
import { Contacts } from './contacts';
import { Folds } from './folds';
import { Grip } from './grip';
import { Strain } from './strain';
import {
  type Pattern,
  ROUNDS,
  resistBending,
  resistShear,
  type Springs,
  SUBSTEPS,
  SUBSTEPS_PER_ROUND,
  springsOf,
  squareBetween,
  tighten,
} from './weave';

/** In a substep. It keeps a mass from crossing a collider's reach in one step. */
const LONGEST_MOVE = (0.85 * REACH) / SUBSTEPS;
/** In a step. Where the pins go further, the whole cloth is carried along. */
const LONGEST_TUG = 0.02;
/** From a collider's points, which lie up to this far apart. */
const LEAST_CLEARANCE = 0.018;

/** To bring strained threads back before a step is shown. */
const LAST_TRIES = 3;
/** Pins cannot give way, so the cloth that is this near them gives none either. */
const HEM = 0.015;

/** Wide enough that no point of a collider slips between the masses. */
function clearancesOf({ positions, pins }: Pattern, spacing: number): Float64Array {
  return new Float64Array(positions.length / 3).map((_, mass) => {
    const toPin = Math.sqrt(Math.min(...pins.map((pin) => squareBetween(positions, mass * 3, pin * 3))));
    return Math.min(Math.max(LEAST_CLEARANCE, 0.9 * spacing), toPin < HEM ? 0 : 0.005 + 0.25 * toPin);
  });
}

/** A grid of masses and springs, by Verlet integration in small steps. A step allocates nothing. */
export class Cloth implements Task {
  readonly positions: Float64Array;
  /** One substep ago. */
  readonly previous: Float64Array;
  readonly normals: Float32Array;
  /** Where the pins are to be at the end of the next step. */
  readonly anchors: Float64Array;
  readonly threads: Springs;
  readonly grip: Grip;
  private readonly pins: Int32Array;
  private readonly pinned: Float64Array;
  private readonly kicks: Float64Array;
  private readonly diagonals: Springs;
  private readonly contacts: Contacts;
  private readonly folds: Folds;
  private readonly strain: Strain;

  constructor(
    readonly pattern: Pattern,
    readonly air: Air,
    colliders: readonly Collider[],
  ) {
    const { positions } = pattern;
    this.positions = positions.slice();
    this.previous = positions.slice();
    this.normals = new Float32Array(positions.length);
    this.kicks = new Float64Array(positions.length);
    this.pins = Int32Array.from(pattern.pins.flatMap((mass) => [mass * 3, mass * 3 + 1, mass * 3 + 2]));
    this.anchors = Float64Array.from(this.pins, (at) => positions[at]);
    this.pinned = this.anchors.slice();
    this.threads = springsOf(pattern, [1, 0], [0, 1]);
    this.diagonals = springsOf(pattern, [1, 1], [-1, 1]);
    const spacing = Math.sqrt(this.threads.squares.reduce((most, square) => Math.max(most, square)));
    this.contacts = new Contacts(this.positions, this.previous, colliders, clearancesOf(pattern, spacing));
    this.folds = new Folds(this.positions, this.previous, positions, spacing);
    this.strain = new Strain(this.positions, this.threads, pattern.pins.length > 0);
    this.grip = new Grip(this.positions, this.previous, pattern);
    findNormals(pattern, this.positions, this.normals);
  }

  step(): void {
    const { positions, previous, normals, pattern, contacts, strain } = this;
    this.keepUpWithPins();
    this.air.blow(positions, previous, normals, this.kicks);
    contacts.find();
    contacts.watch(strain.marks);
    this.folds.find();
    for (let round = 0; round < ROUNDS; round++) {
      if (round % 2) resistShear(this.diagonals, positions, previous);
      else resistBending(pattern, positions, previous);
      this.kick();
      this.folds.solve();
      for (let substep = 0; substep < SUBSTEPS_PER_ROUND; substep++) {
        this.grip.pull();
        this.coast();
        tighten(this.threads, positions);
        contacts.solve();
        this.movePins(SUBSTEPS - round * SUBSTEPS_PER_ROUND - substep);
        this.relieve();
      }
      this.findStrain();
    }
    for (let tries = 0; tries < LAST_TRIES && strain.isCritical; tries++) {
      this.relieve();
      this.findStrain();
    }
    this.grip.brace(strain.isCritical);
    findNormals(pattern, positions, normals);
  }

  private findStrain(): void {
    this.strain.find();
    this.contacts.watch(this.strain.marks);
  }

  private relieve(): void {
    for (let pass = 0; pass < this.strain.passes; pass++) {
      this.strain.limit();
      this.contacts.solveWatched();
      this.holdPins();
    }
  }

  private keepUpWithPins(): void {
    const { positions, previous, anchors, pinned } = this;
    for (let axis = 0; axis < 3; axis++) {
      let mean = 0;
      for (let at = axis; at < pinned.length; at += 3) mean += ((anchors[at] - pinned[at]) * 3) / pinned.length;
      const excess = mean - Math.min(LONGEST_TUG, Math.max(-LONGEST_TUG, mean));
      if (!excess) continue;
      for (let at = axis; at < pinned.length; at += 3) pinned[at] += excess;
      for (let at = axis; at < positions.length; at += 3) {
        positions[at] += excess;
        previous[at] += excess;
      }
    }
  }

  private kick(): void {
    const { positions, previous, kicks } = this;
    for (let at = 0; at < positions.length; at += 3) {
      const x = positions[at] - previous[at] + kicks[at];
      const y = positions[at + 1] - previous[at + 1] + kicks[at + 1];
      const z = positions[at + 2] - previous[at + 2] + kicks[at + 2];
      const square = x * x + y * y + z * z;
      const share = square > LONGEST_MOVE ** 2 ? LONGEST_MOVE / Math.sqrt(square) : 1;
      previous[at] = positions[at] - x * share;
      previous[at + 1] = positions[at + 1] - y * share;
      previous[at + 2] = positions[at + 2] - z * share;
    }
  }

  private coast(): void {
    const { positions, previous } = this;
    for (let at = 0; at < positions.length; at++) {
      const now = positions[at];
      positions[at] = now + now - previous[at];
      previous[at] = now;
    }
  }

  private movePins(substepsLeft: number): void {
    const { pinned, anchors } = this;
    for (let at = 0; at < pinned.length; at++) pinned[at] += (anchors[at] - pinned[at]) / substepsLeft;
    this.holdPins();
  }

  private holdPins(): void {
    const { positions, pins, pinned } = this;
    for (let at = 0; at < pins.length; at++) positions[pins[at]] = pinned[at];
  }
}
