import { type Camera, Color, type Object3D, type WebGLRenderer, type WebGLRenderTarget } from 'three';

const clearColour = new Color();

/** Draws on a clear target, and leaves the renderer as it was, even in the middle of another picture. */
export function drawInto(renderer: WebGLRenderer, target: WebGLRenderTarget, scene: Object3D, camera: Camera): void {
  const [before, alpha, { autoClear }] = [renderer.getRenderTarget(), renderer.getClearAlpha(), renderer];
  const colour = renderer.getClearColor(clearColour).getHex();
  renderer.setRenderTarget(target);
  renderer.setClearColor(0, 0);
  renderer.autoClear = true;
  renderer.render(scene, camera);
  renderer.autoClear = autoClear;
  renderer.setClearColor(colour, alpha);
  renderer.setRenderTarget(before);
}
