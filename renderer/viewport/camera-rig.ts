import { MOUSE, PerspectiveCamera, Sphere, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Bounds } from '../../shared/model/posed';

/** Models face +Z, whichever format they came from. */
export const THREE_QUARTER_VIEW = new Vector3(0.55, 0.36, 1).normalize();

export function sphereAround(bounds: Bounds | undefined): Sphere {
  if (!bounds) return new Sphere(new Vector3(), 1);
  const [min, max] = [new Vector3(...bounds.min), new Vector3(...bounds.max)];
  const radius = min.distanceTo(max) / 2;
  return Number.isFinite(radius) ? new Sphere(min.clone().lerp(max, 0.5), radius || 1) : sphereAround(undefined);
}

export class CameraRig {
  readonly camera = new PerspectiveCamera(35);
  readonly controls: OrbitControls;

  constructor(element: HTMLElement, onChange: () => void) {
    this.controls = new OrbitControls(this.camera, element);
    this.controls.zoomToCursor = true;
    this.controls.mouseButtons.MIDDLE = MOUSE.PAN;
    this.controls.addEventListener('change', onChange);
  }

  resize(width: number, height: number): void {
    this.camera.aspect = width / height;
  }

  /** From the target towards the camera. */
  direction(): Vector3 {
    return this.camera.position.clone().sub(this.controls.target).normalize();
  }

  /** Backs away along `direction` until every corner of the bounds is in view. */
  frame(bounds: Bounds | undefined, direction: Vector3): void {
    const { camera, controls } = this;
    const { center, radius } = sphereAround(bounds);
    camera.position.copy(center).add(direction);
    camera.lookAt(center);
    const undo = camera.quaternion.clone().invert();
    const slope = Math.tan((camera.fov * Math.PI) / 360) * 0.84;
    let distance = radius * (bounds?.min.some((value, axis) => value < bounds.max[axis]) ? 1.1 : 4);
    for (let corner = 0; bounds && corner < 8; corner++) {
      const [x, y, z] = [0, 1, 2].map((axis) => (corner & (1 << axis) ? bounds.max : bounds.min)[axis]);
      const inView = new Vector3(x, y, z).sub(center).applyQuaternion(undo);
      distance =
        Math.max(distance, inView.z + Math.max(Math.abs(inView.y), Math.abs(inView.x) / camera.aspect) / slope) || distance;
    }
    controls.target.copy(center);
    camera.position.copy(center).addScaledVector(direction, distance);
    controls.update();
  }

  /** Keeps the depth buffer's precision where the scene is, at any scale. */
  fitDepthTo(scene: Sphere): void {
    const { camera, controls } = this;
    const toScene = camera.position.distanceTo(scene.center);
    controls.minDistance = scene.radius * 1e-4;
    camera.far = toScene + scene.radius * 40;
    camera.near = Math.max(Math.min(controls.getDistance(), scene.radius * 4) / 50, toScene - scene.radius * 40);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}
