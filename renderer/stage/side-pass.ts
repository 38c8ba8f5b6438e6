import type { Camera, Object3D, WebGLRenderTarget } from 'three';
import type { Frame } from '../viewport/frame';
import { drawInto } from '../viewport/lights/draw-into';

/** What is drawn this early, or earlier, is a sky. */
export const SKY_ORDER = -10;

/** Draws the scene on a clear target, without its aids, its sky and whatever is `hidden`. */
export function drawSidePass(
  { renderer, scene, aids }: Frame,
  camera: Camera,
  target: WebGLRenderTarget,
  hidden: readonly Object3D[],
): void {
  const leftOut: Object3D[] = [];
  scene.traverseVisible((object) => {
    if (object === aids || object.renderOrder <= SKY_ORDER || hidden.includes(object)) leftOut.push(object);
  });
  for (const object of leftOut) object.visible = false;
  drawInto(renderer, target, scene, camera);
  for (const object of leftOut) object.visible = true;
}
