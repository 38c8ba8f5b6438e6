import { STEP_SECONDS } from '../simulation/loop';
import { GRAVITY, type Pattern, SUBSTEP, squareBetween } from './weave';

/** In rows and columns. Fingers take hold of several threads, which share the load. */
const RADIUS = 3;
/** The hardest pull, as a multiple of the cloth's weight. */
const STRENGTH = 1.7;
const BRACING_SECONDS = 0.2;
const FASTEST = 2.5 * SUBSTEP;
const EAGERNESS = 14 * SUBSTEP;

/** A hand that draws part of a cloth towards `target`. */
export class Grip {
  readonly target = new Float64Array(3);
  private held: number[] = [];
  private effort = 0;

  constructor(
    private readonly positions: Float64Array,
    private readonly previous: Float64Array,
    private readonly pattern: Pattern,
  ) {}

  /** Takes hold around the mass that is nearest to a point. */
  take(point: readonly number[]): void {
    const { columns, rows } = this.pattern;
    const all = Float64Array.from([...point, ...this.positions]);
    const masses = Array.from({ length: columns * rows }, (_, mass) => mass);
    const distance = (mass: number): number => squareBetween(all, 0, mass * 3 + 3);
    const nearest = masses.reduce((best, mass) => (distance(mass) < distance(best) ? mass : best));
    const apart = (mass: number): number =>
      Math.hypot((mass % columns) - (nearest % columns), Math.floor(mass / columns) - Math.floor(nearest / columns));
    this.held = masses.sort((a, b) => apart(a) - apart(b)).slice(0, Math.round(Math.PI * RADIUS ** 2));
    this.target.set(point);
    this.effort = 0;
  }

  release(): void {
    this.held = [];
  }

  /** For one step. The hand eases off while the cloth is strained, so as not to tear it through what it has caught on. */
  brace(isStrained: boolean): void {
    this.effort = isStrained ? 0.5 * this.effort : Math.min(1, this.effort + STEP_SECONDS / BRACING_SECONDS);
  }

  /** For one substep. */
  pull(): void {
    const { positions, previous, target, held } = this;
    if (!held.length) return;
    const most = (this.effort * STRENGTH * GRAVITY * SUBSTEP * SUBSTEP * positions.length) / 3 / held.length;
    const x = target[0] - positions[held[0] * 3];
    const y = target[1] - positions[held[0] * 3 + 1];
    const z = target[2] - positions[held[0] * 3 + 2];
    const haste = Math.min(EAGERNESS, FASTEST / Math.sqrt(x * x + y * y + z * z));
    for (let k = 0; k < held.length; k++) {
      const at = held[k] * 3;
      const dx = x * haste - positions[at] + previous[at];
      const dy = y * haste - positions[at + 1] + previous[at + 1];
      const dz = z * haste - positions[at + 2] + previous[at + 2];
      const share = Math.min(1, most / Math.sqrt(dx * dx + dy * dy + dz * dz + 1e-30));
      previous[at] -= dx * share;
      previous[at + 1] -= dy * share;
      previous[at + 2] -= dz * share;
    }
  }
}
