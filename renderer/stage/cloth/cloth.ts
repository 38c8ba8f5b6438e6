import { type Collider, REACH } from '../collision/collider';
import type { Task } from '../simulation/loop';
import type { Air } from './air';
import { Contacts } from './contacts';
import { Folds } from './folds';
import { Grip } from './grip';
import { findNormals } from './normals';
import { Pins } from './pins';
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
  tighten,
} from './weave';

/** In a substep. It keeps a mass from crossing a collider's reach in one step. */
const LONGEST_MOVE = (0.85 * REACH) / SUBSTEPS;
/** From a collider's points, which lie up to this far apart. */
const LEAST_CLEARANCE = 0.018;

/** To bring strained threads back before a step is shown. */
const LAST_TRIES = 12;
const LAST_PASSES = 12;
/** Pins cannot give way, so the cloth that is this near them gives none either. */
const HEM = 0.015;

/** Wide enough that no point of a collider slips between the masses. */
function clearancesOf({ squares }: Pins, spacing: number): Float64Array {
  const full = Math.max(LEAST_CLEARANCE, 0.9 * spacing);
  return squares.map(Math.sqrt).map((toPin) => (toPin < HEM ? 0 : Math.min(full, 0.005 + 0.25 * toPin)));
}

/** A grid of masses and springs, by Verlet integration in small steps. A step allocates nothing. */
export class Cloth implements Task {
  readonly positions: Float64Array;
  /** One substep ago. */
  readonly previous: Float64Array;
  readonly normals: Float32Array;
  readonly pins: Pins;
  readonly threads: Springs;
  readonly grip: Grip;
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
    this.pins = new Pins(this.positions, this.previous, pattern);
    this.threads = springsOf(pattern, [1, 0], [0, 1]);
    this.diagonals = springsOf(pattern, [1, 1], [-1, 1]);
    const spacing = Math.sqrt(this.threads.squares.reduce((most, square) => Math.max(most, square)));
    this.contacts = new Contacts(this.positions, this.previous, colliders, clearancesOf(this.pins, spacing));
    this.folds = new Folds(this.positions, this.previous, positions, spacing);
    this.strain = new Strain(this.positions, this.threads, pattern.pins.length > 0);
    this.grip = new Grip(this.positions, this.previous, pattern);
    findNormals(pattern, this.positions, this.normals);
  }

  step(): void {
    const { positions, previous, normals, pattern, contacts, strain } = this;
    this.pins.keepUp();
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
        this.pins.move(SUBSTEPS - round * SUBSTEPS_PER_ROUND - substep);
        tighten(this.threads, positions);
        contacts.solve();
        this.pins.hold();
        this.relieve();
      }
      this.findStrain();
    }
    for (let tries = 0; tries < LAST_TRIES && strain.isCritical; tries++) {
      // The clearance is given up for this.
      for (let pass = 0; pass < LAST_PASSES; pass++) {
        strain.limit();
        this.pins.hold();
      }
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
      this.pins.hold();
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
    for (let at = 0, end = positions.length; at < end; at += 3) {
      const x = positions[at];
      const y = positions[at + 1];
      const z = positions[at + 2];
      positions[at] = x + x - previous[at];
      positions[at + 1] = y + y - previous[at + 1];
      positions[at + 2] = z + z - previous[at + 2];
      previous[at] = x;
      previous[at + 1] = y;
      previous[at + 2] = z;
    }
  }
}
