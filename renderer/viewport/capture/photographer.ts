import { PerspectiveCamera } from 'three';
import { t } from '../../../shared/language/translate';
import { PICTURE_LIMITS } from '../../../shared/pictures';
import type { PictureValues } from '../../state/capture';
import { activeEffects } from '../effects/all';
import { Chain } from '../effects/chain';
import type { Shot } from '../effects/effect';
import { type Size, tileOf } from '../effects/optics';
import type { Viewport } from '../viewport';
import { tilesOf } from './tiles';

/** For the lighting modes and water, which also look at a pixel's neighbours. A share of the picture's short side. */
const SCENE_REACH = 0.03;

/** The largest tile would take over half a gigabyte of graphics memory. */
const USUAL_TILE = 2048;

/** A timer would do, but timers crawl in a window that is out of sight. */
function letWindowRespond(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** The same view in another shape, widened or heightened so that nothing on the screen is cut off. */
function reshaped(shot: Shot, { width, height }: Size): Shot {
  const camera = shot.camera.clone();
  const aspect = width / height;
  camera.zoom *= Math.min(1, aspect / (shot.width / shot.height));
  if (camera instanceof PerspectiveCamera) camera.aspect = aspect;
  else [camera.left, camera.right] = [-aspect * camera.top, aspect * camera.top];
  camera.updateProjectionMatrix();
  return { ...shot, camera, width, height };
}

/** Draws what the viewport shows onto a canvas of any size, effects included. It holds the viewport still until it is disposed of. */
export class Photographer {
  readonly canvas: OffscreenCanvas;
  private readonly chain: Chain;
  private readonly release: () => void;

  constructor(
    private readonly viewport: Viewport,
    private readonly values: PictureValues,
  ) {
    this.release = viewport.hold();
    this.canvas = new OffscreenCanvas(values.width, values.height);
    this.chain = new Chain(viewport.renderer, (frame) => viewport.view.gizmo.without(() => viewport.view.draw(frame)));
  }

  /**
   * `moments` sets the scene, and yields the seconds to move it on by, once for each picture. Only the last is kept:
   * those before it leave their trail. It is called again for each tile, after which `onTile` hears the share done.
   */
  async draw(moments: () => Iterable<number>, onTile: (done: number) => void = () => {}): Promise<void> {
    const { viewport, values, chain } = this;
    const effects = activeEffects();
    const reach = effects.reduce((sum, effect) => sum + effect.reach(), SCENE_REACH);
    const overlap = Math.ceil(reach * Math.min(values.width, values.height));
    const limit = Math.min(PICTURE_LIMITS.recordingSide, viewport.renderer.capabilities.maxTextureSize);
    const fits = Math.max(values.width, values.height) <= limit;
    const tiles = tilesOf(values, fits ? limit : Math.min(limit, Math.max(USUAL_TILE, overlap * 4)), overlap);
    // Kept in main memory, where the GPU's limits do not hold.
    const context = this.canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    for (const [at, { drawn, kept }] of tiles.entries()) {
      if (tiles.length > 1) chain.cut();
      for (const elapsed of moments()) {
        this.checkAlive();
        const shot = reshaped(viewport.advance(elapsed, values.aids), values);
        const image = chain.pixels(tiles.length > 1 ? tileOf(shot, drawn) : shot, effects, !values.transparent);
        context.putImageData(image, drawn.x, drawn.y, kept.x - drawn.x, kept.y - drawn.y, kept.width, kept.height);
      }
      this.checkAlive();
      await letWindowRespond();
      onTile((at + 1) / tiles.length);
    }
  }

  async png(): Promise<Uint8Array> {
    return new Uint8Array(await (await this.canvas.convertToBlob()).arrayBuffer());
  }

  dispose(): void {
    this.chain.dispose();
    this.canvas.width = 0;
    this.release();
  }

  private checkAlive(): void {
    const gl = this.viewport.renderer.getContext();
    if (!this.viewport.canDraw || gl.getError() === gl.OUT_OF_MEMORY)
      throw new Error(t('Drawing stopped, perhaps for lack of graphics memory. Try a smaller size.'));
  }
}
