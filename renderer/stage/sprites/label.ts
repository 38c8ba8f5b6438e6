import { CanvasTexture, Color } from 'three';
import { Sprite, type SpriteSpace } from './sprite';

const FONT_PIXELS = 96;
const LINE_PIXELS = 144;
const MARGIN = 16;
/** Longer text is drawn with fewer pixels. */
const WIDEST_TEXTURE = 4096;
const MOST_CHARACTERS = 200;

/** A line of text in any script, in the interface's font, with an edge that keeps it readable on any background. */
export class Label extends Sprite {
  private drawn = '';
  private shape = 1;

  constructor(space: SpriteSpace) {
    super(space);
    // So that depth of field finds it where it is.
    this.group.material.depthWrite = true;
  }

  /** `size` is the height of the line. The same text and colour again cost nothing. */
  write(text: string, colour: string, size: number): void {
    if (colour + text !== this.drawn) this.draw([...text.toWellFormed()].slice(0, MOST_CHARACTERS).join(''), colour);
    this.drawn = colour + text;
    this.uniforms.size.value.set(size * this.shape, size);
    this.group.visible = text.trim() !== '';
  }

  override dispose(): void {
    this.uniforms.map.value?.dispose();
    super.dispose();
  }

  private draw(text: string, colour: string): void {
    const canvas = document.createElement('canvas');
    const pen = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
    const font = `600 ${FONT_PIXELS}px ${getComputedStyle(document.documentElement).fontFamily}`;
    pen.font = font;
    const width = pen.measureText(text).width + MARGIN * 2;
    const scale = Math.min(1, WIDEST_TEXTURE / width);
    [canvas.width, canvas.height] = [Math.ceil(width * scale), Math.ceil(LINE_PIXELS * scale)];
    const { r, g, b } = new Color(colour);
    const strokeStyle = 0.3 * r + 0.59 * g + 0.11 * b > 0.35 ? '#14161ad0' : '#ffffffe0';
    Object.assign(pen, { font, fillStyle: colour, strokeStyle, lineWidth: 14, lineJoin: 'round', textBaseline: 'middle' });
    pen.scale(scale, scale);
    pen.strokeText(text, MARGIN, LINE_PIXELS / 2);
    pen.fillText(text, MARGIN, LINE_PIXELS / 2);
    this.uniforms.map.value?.dispose();
    this.uniforms.map.value = Object.assign(new CanvasTexture(canvas), { flipY: false });
    this.shape = width / LINE_PIXELS;
  }
}
