import { STEP_SECONDS, type Task } from '../simulation/loop';
import type { Drive, Place } from '../walk/walker';
import { POOL_DEPTH, POOL_REACH, Probe, Swell, type Waves } from './waves';

const GRAVITY = 7;
/** Each is a rate a second. */
const BOB_DRAG = 3.2;
const TILT_DRAG = 3.5;
const FORWARD_DRAG = 1.5;
const SIDEWAYS_DRAG = 3.5;
const TURN_DRAG = 4;
const FOLLOW_HAND = 14;

const SWIM_SPEED = 0.75;
const DASH_SPEED = 1.5;
const TURN_RATE = 2;
/** In radians a second. */
const STROKE_RATE = 14;
const JUMP_SPEED = 3.4;
const FASTEST = 8;
const TILT_STIFFNESS = 30;
const MOST_TILT = 0.6;
/** A thinner hull would bob faster than the step can follow. */
const LEAST_DRAUGHT = 0.01;
/** How much water it shoves aside, by moving along and by moving down. */
const WAKE = 0.035;
const PLUNGE = 0.3;
const FULL_DRAUGHT = 0.2;
const SPLASH_SPEED = 1.2;

class Velocity {
  x = 0;
  y = 0;
  z = 0;
  heading = 0;
  pitch = 0;
  roll = 0;
}

/** A body that floats upright, rides the waves and makes its own. `y` is the height of its lowest point. */
export class Floater implements Place, Task {
  x = 0;
  y = 0;
  z = 0;
  heading = 0;
  speed = 0;
  pitch = 0;
  roll = 0;
  readonly velocity = new Velocity();
  readonly drive: Drive = { forward: 0, left: 0, run: 0 };
  /** The share of its height that is under water at rest. */
  waterline = 0.38;
  /** Where the pointer wants it, while it is held. */
  readonly hand = { holds: false, x: 0, y: 0, z: 0 };
  /** The speed at which it last hit the water. Whoever makes the sound sets it back to 0. */
  splash = 0;
  private isWet = true;
  private paddling = 0;
  /** Ahead, astern, to the left and to the right. */
  private readonly probes: readonly Probe[] = [0, 1, 2, 3].map(() => new Probe());
  private readonly swell = new Swell();

  constructor(
    private readonly waves: Waves,
    readonly radius: number,
    readonly height: number,
  ) {}

  jump(): void {
    if (this.isWet) this.velocity.y = JUMP_SPEED;
  }

  step(): void {
    const { velocity, hand } = this;
    this.float();
    if (this.isWet) this.swim();
    if (hand.holds) {
      velocity.x = (hand.x - this.x) * FOLLOW_HAND;
      velocity.y = (hand.y - this.y) * FOLLOW_HAND;
      velocity.z = (hand.z - this.z) * FOLLOW_HAND;
    }
    const slowed = Math.min(1, FASTEST / Math.sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z));
    velocity.x *= slowed;
    velocity.y *= slowed;
    velocity.z *= slowed;
    if (this.isWet) this.shoveWater();
    this.x += velocity.x * STEP_SECONDS;
    this.y += velocity.y * STEP_SECONDS;
    this.z += velocity.z * STEP_SECONDS;
    this.heading += velocity.heading * STEP_SECONDS;
    this.pitch = Math.max(-MOST_TILT, Math.min(MOST_TILT, this.pitch + velocity.pitch * STEP_SECONDS));
    this.roll = Math.max(-MOST_TILT, Math.min(MOST_TILT, this.roll + velocity.roll * STEP_SECONDS));
    this.keepInPool();
  }

  keepInPool(): void {
    const { velocity } = this;
    const reach = POOL_REACH - this.radius - 0.12;
    if (Math.abs(this.x) > reach && this.x * velocity.x > 0) velocity.x = 0;
    if (Math.abs(this.z) > reach && this.z * velocity.z > 0) velocity.z = 0;
    if (this.y < -POOL_DEPTH) velocity.y = 0;
    this.x = Math.max(-reach, Math.min(reach, this.x));
    this.z = Math.max(-reach, Math.min(reach, this.z));
    this.y = Math.max(-POOL_DEPTH, this.y);
  }

  /** Archimedes, for an upright prism: the lift is as the depth, and equals the weight at the waterline. */
  private float(): void {
    const { velocity, probes, radius } = this;
    const sin = Math.sin(this.heading) * radius * 0.6;
    const cos = Math.cos(this.heading) * radius * 0.6;
    let level = 0;
    for (let at = 0; at < 4; at++) {
      const side = 1 - 2 * (at & 1);
      probes[at].x = this.x + side * (at < 2 ? sin : cos);
      probes[at].z = this.z + side * (at < 2 ? cos : -sin);
      this.waves.measure(probes[at]);
      level += probes[at].height / 4;
    }
    const draught = Math.max(LEAST_DRAUGHT, this.waterline * this.height);
    const depth = Math.max(0, Math.min(level - this.y, Math.max(this.height, 2 * draught)));
    if (depth > 0 && !this.isWet && -velocity.y > SPLASH_SPEED) this.splash = -velocity.y;
    this.isWet = depth > 0;
    const drag = this.isWet ? BOB_DRAG + 2 * Math.abs(velocity.y) : 0;
    velocity.y = (velocity.y + GRAVITY * (depth / draught - 1) * STEP_SECONDS) / (1 + drag * STEP_SECONDS);

    // It lies along the surface, and leans into a turn.
    const pitch = this.isWet ? (probes[1].height - probes[0].height) / (radius * 1.2) : 0;
    const roll = this.isWet ? (probes[2].height - probes[3].height) / (radius * 1.2) - 0.07 * velocity.heading * this.speed : 0;
    velocity.pitch += (TILT_STIFFNESS * (pitch - this.pitch) - TILT_DRAG * velocity.pitch) * STEP_SECONDS;
    velocity.roll += (TILT_STIFFNESS * (roll - this.roll) - TILT_DRAG * velocity.roll) * STEP_SECONDS;
  }

  private swim(): void {
    const { velocity, drive } = this;
    const sin = Math.sin(this.heading);
    const cos = Math.cos(this.heading);
    const wanted = drive.forward * (drive.forward < 0 ? SWIM_SPEED / 2 : SWIM_SPEED + (DASH_SPEED - SWIM_SPEED) * drive.run);
    const ahead = velocity.x * sin + velocity.z * cos;
    const aside = (velocity.x * cos - velocity.z * sin) * (1 - SIDEWAYS_DRAG * STEP_SECONDS);
    this.speed = ahead + (wanted - ahead) * FORWARD_DRAG * STEP_SECONDS;
    velocity.x = this.speed * sin + aside * cos;
    velocity.z = this.speed * cos - aside * sin;
    velocity.heading += (drive.left * TURN_RATE - velocity.heading) * TURN_DRAG * STEP_SECONDS;
  }

  /** Water heaps up at the bow and drains at the stern, and rings spread from the hull as it sinks, rises and paddles. */
  private shoveWater(): void {
    const { swell, waves, velocity, radius, drive } = this;
    swell.radius = 0;
    swell.width = radius * 0.8;
    for (let side = -1; side <= 1; side += 2) {
      swell.x = this.x + (side * velocity.x * STEP_SECONDS) / 2;
      swell.z = this.z + (side * velocity.z * STEP_SECONDS) / 2;
      swell.height = side * WAKE;
      waves.raise(swell);
    }
    this.paddling += STROKE_RATE * STEP_SECONDS;
    const stroke = 0.6 * Math.sin(this.paddling) * Math.min(1, 2 * Math.abs(drive.forward) + Math.abs(drive.left));
    swell.x = this.x;
    swell.z = this.z;
    swell.radius = radius * 0.72;
    swell.width = 0.09;
    // A shallow hull rides the waves, and would feed them if it shoved as a deep one does. It still splashes.
    const grip = Math.min(1, (this.waterline * this.height) / FULL_DRAUGHT + (velocity.y * velocity.y) / 4);
    swell.height = (stroke - velocity.y * grip) * PLUNGE * STEP_SECONDS;
    waves.raise(swell);
  }
}
