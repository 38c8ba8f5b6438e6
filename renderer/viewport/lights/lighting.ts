import { Group, type Vector3 } from 'three';
import type { Model } from '../../../shared/model/model';
import type { CameraRig } from '../camera-rig';
import type { Frame } from '../frame';
import type { ModelStyle, ModelView } from '../model-view';

export interface LightingSetup {
  readonly canvas: HTMLCanvasElement;
  readonly rig: CameraRig;
  readonly model: ModelView;
  readonly redraw: () => void;
  readonly rebuild: () => void;
}

/** The lights, the shadows, and the passes that a lighting mode needs. */
export class Lighting {
  /** Part of the picture, as a floor shadow is. */
  readonly group = new Group();
  /** Gizmos and wires. */
  readonly aids = new Group();
  /** Another picture is wanted after this one. */
  isMoving = false;

  constructor(readonly setup: LightingSetup) {}

  /** A light's handle has the pointer, so the viewport neither orbits nor picks. */
  get hasPointer(): boolean {
    return false;
  }

  /** Whenever the document or the view settings change. */
  show(_model: Model, _style: ModelStyle): void {}

  /** Once for each picture, after posing. */
  update(_frame: Frame): void {}

  /** Before each view is drawn: an anaglyph has two. It leaves the render target as it found it. */
  prepare(_frame: Frame): void {}

  /** Where the user's first light stands in the world, for a lens flare. Nothing under the built-in light, which follows the camera. */
  mainLightPlace(_frame: Frame): Vector3 | undefined {
    return undefined;
  }

  dispose(): void {}
}
