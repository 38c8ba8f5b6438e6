import { Euler, type Ray, Sphere, Vector3 } from 'three';
import { Actor, type Figure } from '../cast/actor';
import type { Drag, Stage } from '../scene';
import { STEP_SECONDS } from '../simulation/loop';
import { Gait, type GaitClips, heldGait } from '../walk/gait';
import { Floater } from './floater';
import type { Waves } from './waves';

const HIGHEST_HELD = 3;
/** A thinner model rides as on a raft this thick, or the ripples would cover it. */
const THINNEST = 0.05;

/** A model, with the body that floats it and the clips that make it swim. */
export class Swimmer {
  readonly floater: Floater;
  private readonly actor: Actor;
  private readonly gait: Gait;
  private readonly turn = new Euler(0, 0, 0, 'YXZ');

  /** Its gait is added to the loop. Its floater is not, since whatever steers it comes first. */
  constructor(
    private readonly stage: Stage,
    waves: Waves,
    figure: Figure,
    clips: GaitClips,
  ) {
    this.actor = stage.add(new Actor(figure, clips.idle ?? clips.walk ?? null));
    const { x, y, z } = this.actor.size;
    this.floater = new Floater(waves, Math.max(0.25, (Math.max(x, z) * 2 + Math.min(x, z)) / 6), y);
    this.gait = stage.loop.add(new Gait(heldGait(clips, figure.model), this.floater));
  }

  /** Once for each picture. */
  pose(): void {
    const { blend } = this.stage.loop;
    const { floater, actor } = this;
    const shown = (part: keyof Floater['velocity']): number =>
      floater[part] - floater.velocity[part] * (1 - blend) * STEP_SECONDS;
    // It tilts about its waterline.
    const draught = floater.waterline * floater.height;
    const lift = Math.max(0, THINNEST - floater.height);
    actor.placement.makeRotationFromEuler(this.turn.set(shown('pitch'), shown('heading'), shown('roll')));
    const [upX, upY, upZ] = actor.placement.elements.slice(4, 7);
    actor.placement.setPosition(shown('x') - upX * draught, shown('y') + lift + (1 - upY) * draught, shown('z') - upZ * draught);
    actor.pose(this.gait.layersAt(blend));
  }

  grab(ray: Ray): Drag | undefined {
    const { x, y, z, height, radius, hand } = this.floater;
    const point = ray.intersectSphere(
      new Sphere(new Vector3(x, y + height * 0.6, z), Math.max(radius, height * 0.42)),
      new Vector3(),
    );
    if (!point) return undefined;
    const grip = new Vector3(x, y, z).sub(point);
    return {
      point,
      move: (to) =>
        Object.assign(hand, { holds: true, x: to.x + grip.x, y: Math.min(HIGHEST_HELD, to.y + grip.y), z: to.z + grip.z }),
      release: () => Object.assign(hand, { holds: false }),
    };
  }
}
