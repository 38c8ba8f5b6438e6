import type { Object3D, OrthographicCamera, PerspectiveCamera, Scene, Sphere, Vector3, WebGLRenderer } from 'three';
import type { Model } from '../../shared/model/model';
import type { ModelStyle } from './model/model-view';

/** One picture in the making. */
export interface Frame {
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  readonly camera: PerspectiveCamera | OrthographicCamera;
  /** The grid, handles and other aids, which stay out of shadows, mirrors and saved pictures. */
  readonly aids: Object3D;
  /** Around the model, or the whole stage. */
  readonly extent: Sphere;
  /** The height of the ground. */
  readonly floor: number;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** The clock for whatever moves by itself. A recording steps it evenly. */
  readonly seconds: number;
  /** Since the picture before. */
  readonly elapsed: number;
}

/** Takes over the viewport, as the stage does: it is drawn instead of the document, and nothing is picked. */
export interface ViewportMode {
  readonly group: Object3D;
  readonly extent: Sphere;
  readonly floor: number;
  /** The direction of a sun that its sky shows, for a lens flare. */
  readonly toSun?: Vector3;
  /** Another picture is wanted after this one. */
  readonly isMoving: boolean;
  /** Called first, and whenever the document or the view settings change. */
  show(model: Model, style: ModelStyle): void;
  /** Moves and poses everything, the camera too, once for each picture. */
  advance(seconds: number): void;
  /** Extra passes, before each view is drawn: an anaglyph has two. It leaves the render target as it found it. */
  prepare(frame: Frame): void;
}
