import { Color } from 'three';

/** The colours at the top and the bottom of the gradient that shows through the canvas. */
export function backdropOf(canvas: HTMLCanvasElement): [top: Color, bottom: Color] {
  const { backgroundImage, backgroundColor } = getComputedStyle(canvas.parentElement ?? canvas);
  const [top, bottom = top] = backgroundImage.match(/rgb\(.*?\)/g) ?? [backgroundColor];
  return [new Color(top), new Color(bottom)];
}
