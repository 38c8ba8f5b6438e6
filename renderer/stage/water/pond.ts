import { STEP_SECONDS, type Task } from '../simulation/loop';
import type { Random } from '../simulation/random';
import { Pilot } from '../walk/pilot';
import type { Floater } from './floater';
import { POOL_REACH, Swell, type Waves } from './waves';

const STOPS = 32;

/** Swims round a route of its own, with a rest at each stop and now and then a quack. */
export class Wanderer implements Task {
  /** Whoever makes the sound sets it back. */
  quacks = false;
  private readonly pilot: Pilot;
  private readonly route: readonly { x: number; z: number; steps: number; quacks: boolean }[];
  private stops = 0;
  private stepsLeft = 0;

  constructor(
    readonly floater: Floater,
    random: Random,
  ) {
    this.pilot = new Pilot(floater);
    this.route = Array.from({ length: STOPS }, () => ({
      x: random.between(-0.75, 0.75) * POOL_REACH,
      z: random.between(-0.75, 0.75) * POOL_REACH,
      steps: (random.between(4, 11) / STEP_SECONDS) | 0,
      quacks: random.next() < 0.25,
    }));
  }

  step(): void {
    const { pilot } = this;
    if (--this.stepsLeft < 0) {
      const stop = this.route[this.stops++ % STOPS];
      this.quacks = stop.quacks;
      this.stepsLeft = stop.steps;
      pilot.x = stop.x;
      pilot.z = stop.z;
      pilot.hasGoal = true;
    }
    pilot.step();
    this.floater.drive.forward *= 0.7;
    this.floater.drive.run = 0;
  }
}

/** Keeps floaters out of each other. They bump without bouncing. */
export class Jostling implements Task {
  constructor(private readonly floaters: readonly Floater[]) {}

  step(): void {
    const { floaters } = this;
    for (let first = 0; first < floaters.length; first++)
      for (let second = 0; second < first; second++) this.part(floaters[first], floaters[second]);
    for (let at = 0; at < floaters.length; at++) floaters[at].keepInPool();
  }

  private part(a: Floater, b: Floater): void {
    if (a.y > b.y + b.height || b.y > a.y + a.height) return;
    // The nudge gives a way out to two that are in the very same place.
    const x = a.x - b.x + 1e-9;
    const z = a.z - b.z;
    const distance = Math.sqrt(x * x + z * z) + 1e-12;
    const overlap = a.radius + b.radius - distance;
    if (overlap <= 0) return;
    const push = Math.min(overlap, 0.15) / 2 / distance;
    const closing =
      Math.min(0, (a.velocity.x - b.velocity.x) * x + (a.velocity.z - b.velocity.z) * z) / 2 / (distance * distance);
    a.x += x * push;
    a.z += z * push;
    b.x -= x * push;
    b.z -= z * push;
    a.velocity.x -= x * closing;
    a.velocity.z -= z * closing;
    b.velocity.x += x * closing;
    b.velocity.z += z * closing;
  }
}

export class Rain implements Task {
  dropsPerSecond = 0;
  private due = 0;
  private readonly swell = new Swell();

  constructor(
    private readonly waves: Waves,
    private readonly random: Random,
  ) {}

  step(): void {
    const { swell, random } = this;
    for (this.due += this.dropsPerSecond * STEP_SECONDS; this.due >= 1; this.due--) {
      swell.x = (random.next() * 2 - 1) * POOL_REACH;
      swell.z = (random.next() * 2 - 1) * POOL_REACH;
      swell.height = -0.03 - 0.05 * random.next();
      swell.radius = 0;
      swell.width = 0.11;
      this.waves.drop(swell);
    }
  }
}
