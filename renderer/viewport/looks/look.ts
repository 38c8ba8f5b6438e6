import type { IUniform, Object3D, ShaderMaterialParameters, Sphere } from 'three';
import type { MaterialDrawing } from '../../state/drawing';
import type { Adjustable, ParameterSet } from '../../state/settings';
import type { Frame } from '../frame';
import type { PlacedLight } from '../lights/placed-light';
import type { SurfaceMesh } from '../model/surface-mesh';

/** A lighting mode. Its GLSL is in gamma and world space, and reads its parameters as `settings.NAME`. */
export interface Look<Set extends ParameterSet = ParameterSet> extends Adjustable<Set> {
  /** A shadow blocks the light of a lit mode, and darkens an unlit one. A bare one has no shadow, blending or sphere map. */
  readonly kind: 'lit' | 'unlit' | 'bare';
  /** How to read it, marked with `msg`. */
  readonly hint?: string;
  /** The body of `vec3 shade()`, which colours the point `p` that `shaders.ts` declares. */
  readonly shade: string;
  /** What `shade` needs before it. */
  readonly declarations?: string;
  /** Declares `void finishVertex()`, which runs last. */
  readonly vertex?: string;
  /** Gives it an outline: the body of `float stroke(vec2 screen)`, a share of the model's size. */
  readonly stroke?: string;
  readonly uniforms?: Readonly<Record<string, IUniform>>;
  /** The strength of the camera's light, where ambient light makes up the rest. */
  readonly cameraLight?: number;
  /** In place of each material's own. */
  readonly alphaTest?: MaterialDrawing['alphaTest'];
  readonly state?: ShaderMaterialParameters;
  /** Starts the work that it does outside its shader. */
  start?(redraw: () => void): Pass;
}

/** What is in view in one picture. */
export interface Subject {
  readonly surfaces: readonly SurfaceMesh[];
  /** Around the surfaces as they are posed. */
  readonly bounds: Sphere;
  /** The model's largest dimension. */
  readonly size: number;
  /** The first light of the main group, unless all are off. */
  readonly light: PlacedLight | undefined;
  /** A mode has the viewport, and brings its own surroundings. */
  readonly isStaged: boolean;
}

/** Work for each picture. It exists only while its mode or shadow is on. */
export interface Pass {
  /** Part of the picture. */
  readonly object?: Object3D;
  /** Shown with the grid and the handles. */
  readonly aid?: Object3D;
  readonly isMoving?: boolean;
  update(frame: Frame, subject: Subject): void;
  dispose?(): void;
}

/** Keeps the types of the parameters. */
export function look<const Set extends ParameterSet>(declaration: Look<Set>): Look<Set> {
  return declaration;
}
