import { DepthTexture, type Vector2, Vector3, type WebGLRenderer, WebGLRenderTarget } from 'three';
import { backdropOf } from '../backdrop';
import type { Frame } from '../frame';
import { COPY, Painter } from '../gpu/painter';
import { Pool } from '../gpu/pool';
import type { Effect, Layer, Shot } from './effect';

/** As image files have it: top row first, and alpha not multiplied in. */
const DEVELOP = /* glsl */ `
  void main() {
    vec2 uv = vec2(vUv.x, 1.0 - vUv.y);
    vec4 drawn = texture2D(colour, uv);
    // Additive surfaces leave colour where they leave no alpha.
    if (isOpaque < 0.5) drawn.a = max(drawn.a, brightest(drawn.rgb));
    drawn += isOpaque * (1.0 - drawn.a) * vec4(mix(bottom, top, tileInPicture.y + uv.y * tileInPicture.w), 1.0);
    gl_FragColor = drawn.a > 0.0 ? vec4(drawn.rgb / drawn.a, drawn.a) : vec4(0.0);
  }`;

const DEEPEST = 2 ** 24 - 1;
const DEPTH_AS_BYTES = /* glsl */ `
  void main() {
    uint bits = uint(texture2D(depth, at).r * ${DEEPEST}.0);
    gl_FragColor = vec4(uvec3(bits >> 16, bits >> 8, bits) & 255u, 255.0) / 255.0;
  }`;

/** Draws the scene into a texture and takes it through effects. It holds nothing until it is used. */
export class Chain {
  private readonly scenes = new Pool<string, WebGLRenderTarget>();
  private painter: Painter | undefined;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly drawScene: (frame: Frame) => void,
  ) {}

  show(shot: Shot, effects: readonly Effect[]): void {
    this.picture(shot, effects, ({ colour }, painter) => painter.paintCanvas(shot, COPY, { colour }));
  }

  pixels(shot: Shot, effects: readonly Effect[], isOpaque: boolean): ImageData {
    const [top, bottom] = backdropOf(this.renderer.domElement);
    return this.picture(shot, effects, ({ colour }, painter) =>
      painter.read(shot, { name: 'developed' }, DEVELOP, { colour, top, bottom, isOpaque: Number(isOpaque) }),
    );
  }

  /** The point of the world that is drawn at a point of the screen, given from -1 to 1. */
  pointAt(shot: Shot, { x, y }: Vector2): Vector3 | undefined {
    this.painter ??= new Painter(this.renderer);
    const inputs = { depth: this.scene(shot).depth, at: [(x + 1) / 2, (y + 1) / 2] };
    const [high, middle, low] = this.painter.read(shot, { name: 'depth', width: 1, height: 1 }, DEPTH_AS_BYTES, inputs).data;
    const bits = (high << 16) | (middle << 8) | low;
    return bits < DEEPEST ? new Vector3(x, y, (bits / DEEPEST) * 2 - 1).unproject(shot.camera) : undefined;
  }

  /** The next picture does not follow from the last, so it has no trail. */
  cut(): void {
    this.painter?.cut();
  }

  dispose(): void {
    if (!this.painter) return;
    this.scenes.dispose();
    this.painter.dispose();
    this.painter = undefined;
  }

  private picture<Result>(shot: Shot, effects: readonly Effect[], finish: (layer: Layer, painter: Painter) => Result): Result {
    this.painter ??= new Painter(this.renderer);
    const { painter } = this;
    const through = (count: number, view: Shot): Layer =>
      count ? effects[count - 1].draw(view, { painter, below: (each) => through(count - 1, each) }) : this.scene(view);
    const result = finish(through(effects.length, shot), painter);
    painter.endPicture();
    this.scenes.sweep();
    return result;
  }

  private scene(shot: Shot): Layer {
    const { width, height } = shot;
    const target = this.scenes.get(
      `${width} ${height}`,
      () => new WebGLRenderTarget(width, height, { samples: 4, depthTexture: new DepthTexture(width, height) }),
    );
    this.renderer.setRenderTarget(target);
    this.drawScene(shot);
    this.renderer.setRenderTarget(null);
    return { colour: target.texture, depth: target.depthTexture as DepthTexture };
  }
}
