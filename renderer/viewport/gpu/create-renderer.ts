import { ColorManagement, LinearSRGBColorSpace, WebGLRenderer } from 'three';

// Direct3D lit and blended in gamma space, so nothing is converted on the way in or out.
ColorManagement.enabled = false;

/** Throws where there is no WebGL. */
export function createRenderer(canvas?: HTMLCanvasElement): WebGLRenderer {
  const renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
  renderer.outputColorSpace = LinearSRGBColorSpace;
  return renderer;
}
