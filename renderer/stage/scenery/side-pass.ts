import type { Camera, Object3D, WebGLRenderTarget } from 'three';
import type { Frame } from '../../viewport/frame';
import { drawInto } from '../../viewport/gpu/draw-into';

/** What is drawn this early, or earlier, is a sky. */
export const SKY_ORDER = -10;

/** Draws the scene on a clear target, without its aids, its sky and whatever is `hidden`. */
export function drawSidePass(
  { renderer, scene, aids }: Frame,
  camera: Camera,
  target: WebGLRenderTarget,
  hidden: readonly Object3D[],
): void {
  const isLeftOut = (object: Object3D): boolean => object === aids || object.renderOrder <= SKY_ORDER || hidden.includes(object);
  drawInto(renderer, target, scene, camera, isLeftOut);
}
