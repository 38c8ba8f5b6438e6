import { Matrix4, Plane, type Ray, Sphere, Vector3 } from 'three';
import type { Id, Model } from '../../../shared/model/model';
import type { Actor } from '../cast/actor';
import type { Drag } from '../scene';
import type { Task } from '../simulation/loop';
import { tipOf } from './bone-tip';

const GRIP_RADIUS = 0.28;
const FURTHEST = 4;

/** Where particles are born: a place on the floor, or one that rides a bone. Either can be dragged. */
export class Emitter implements Task {
  readonly place = new Vector3();
  /** In the bone's space, or the stage's. */
  private readonly offset = new Vector3();
  private readonly matrix = new Matrix4();

  constructor(
    model: Model,
    private readonly actor: Actor,
    private readonly bone: Id | null,
  ) {
    if (bone === null) this.offset.set(actor.size.x / 2 + 0.45, 0, 0.2);
    else this.offset.copy(tipOf(model, bone));
    this.step();
  }

  step(): void {
    if (this.bone !== null) this.actor.frameMatrix(this.bone, this.matrix);
    this.place.copy(this.offset).applyMatrix4(this.matrix);
  }

  grab(ray: Ray): Drag | undefined {
    const point = ray.intersectSphere(new Sphere(new Vector3(0, 0.1, 0).add(this.place), GRIP_RADIUS), new Vector3());
    if (!point) return undefined;
    const grip = this.place.clone().sub(point);
    const level = new Plane(new Vector3(0, 1, 0), -point.y);
    return {
      point,
      move: (to, pointer) => {
        const place = this.bone === null ? pointer.intersectPlane(level, to) : to;
        if (place) this.offset.copy(place.add(grip).clampLength(0, FURTHEST)).applyMatrix4(this.matrix.clone().invert());
        this.step();
      },
      release: () => undefined,
    };
  }
}
