import { type Camera, Color, type Object3D, type WebGLRenderTarget } from 'three';
import type { Frame } from '../viewport/frame';

const clearColour = new Color();

/** Draws the scene, less its aids and whatever is `hidden`, on a clear target. The renderer is left as it was. */
export function drawSidePass(frame: Frame, camera: Camera, target: WebGLRenderTarget, hidden: readonly Object3D[]): void {
  const { renderer, scene, aids } = frame;
  const shown = [aids, ...hidden].filter(({ visible }) => visible);
  const [before, clearAlpha] = [renderer.getRenderTarget(), renderer.getClearAlpha()];
  renderer.getClearColor(clearColour);
  for (const object of shown) object.visible = false;
  renderer.setRenderTarget(target);
  renderer.setClearColor(0, 0);
  if (!renderer.autoClear) renderer.clear();
  renderer.render(scene, camera);
  renderer.setRenderTarget(before);
  renderer.setClearColor(clearColour, clearAlpha);
  for (const object of shown) object.visible = true;
}
