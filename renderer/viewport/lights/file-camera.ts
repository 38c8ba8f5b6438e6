import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import type { WorldOf } from '../../../shared/model/hierarchy';
import { byId, type Id, type Model } from '../../../shared/model/model';
import { useLights } from '../../state/lights';
import type { CameraRig } from '../camera/camera-rig';
import type { Frame } from '../frame';
import { stanceOf } from './file-pose';

/** Holds the view to a camera of the file, through its clip, until something else moves the view. */
export class FileCamera {
  private held:
    | { readonly camera: PerspectiveCamera; readonly ownAngle: number; readonly place: Vector3; readonly id: Id }
    | undefined;

  constructor(private readonly rig: CameraRig) {}

  /** `model` is left out while the document is not what is shown. */
  follow(model: Model | undefined, worldOf: WorldOf, { extent, width, height }: Frame): void {
    const { rig, held } = this;
    const { camera, controls } = rig;
    const id = useLights.getState().camera ?? 0;
    const lens = byId(model?.frames ?? []).get(id)?.camera;
    const wasMoved = held?.id === id && camera.position.distanceTo(held.place) > extent.radius * 1e-6;
    if (!model || !lens || wasMoved || !(camera instanceof PerspectiveCamera)) {
      this.release(wasMoved && !!model);
      if (id) useLights.setState({ camera: null });
    } else {
      this.held = { camera, ownAngle: held?.ownAngle ?? camera.fov, place: camera.position.clone(), id };
      const distance = new Vector3().fromArray(worldOf(id), 12).distanceTo(extent.center) || extent.radius;
      const { place, aim, up } = stanceOf(id, model.frames, worldOf, distance);
      camera.position.copy(this.held.place.copy(place));
      controls.target.copy(aim);
      camera.quaternion.setFromRotationMatrix(camera.matrix.lookAt(place, aim, up));
      camera.fov = MathUtils.radToDeg(2 * Math.atan((Math.tan(lens.fieldOfView / 2) * height) / width));
    }
    if (held || this.held) rig.fitDepthTo(extent);
  }

  /** `keepsSize` backs away or closes in, so that the model does not jump as the angle changes back. */
  release(keepsSize: boolean): void {
    if (!this.held) return;
    const { camera, ownAngle } = this.held;
    const slope = (angle: number): number => Math.tan(MathUtils.degToRad(angle / 2));
    const { target } = this.rig.controls;
    if (keepsSize)
      camera.position
        .sub(target)
        .multiplyScalar(slope(camera.fov) / slope(ownAngle))
        .add(target);
    camera.fov = ownAngle;
    camera.lookAt(target);
    this.held = undefined;
  }
}
