import { type Quaternion, Vector2, type WebGLRenderer } from 'three';
import { secondsOfMix } from '../../shared/animation/playback';
import { useDocument } from '../state/document';
import { useKeying } from '../state/keying';
import { currentMix } from '../state/mix';
import { useOptions } from '../state/options';
import { passTime, usePlayback } from '../state/playback';
import { useSelection } from '../state/selection';
import { useTextures } from '../state/textures';
import { useTools } from '../state/tools';
import { CameraRig } from './camera/camera-rig';
import { Framer } from './camera/framer';
import { activeEffects, secondsToSettle } from './effects/all';
import { Chain } from './effects/chain';
import type { Shot } from './effects/effect';
import type { ViewportMode } from './frame';
import { watchContext } from './gpu/context-watch';
import { createRenderer } from './gpu/create-renderer';
import { listenToPointer } from './input/pointer';
import { SceneView } from './scene-view';

/** After a longer stall, playing goes on from where it was. */
const LONGEST_STEP_SECONDS = 0.25;

/** Draws the stores' state, and only after it has changed. React has no part in a frame. */
export class Viewport {
  static current: Viewport | undefined;
  readonly rig: CameraRig;
  readonly renderer: WebGLRenderer;
  readonly view: SceneView;
  private readonly framer: Framer;
  private readonly chain: Chain;
  private readonly size = new Vector2();
  private readonly stops: (() => void)[];
  private seconds = 0;
  /** Since anything changed. A trail goes on fading for a while. */
  private quietSeconds = 0;
  private holds = 0;
  private isDisposed = false;
  private request = 0;
  private lastPlayed: number | undefined;

  /**
   * Throws where there is no WebGL. `onDrawn` hears the camera's turn after each picture, and `onLost` hears
   * that the context is gone for good, so that only a new canvas can draw again.
   */
  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly onDrawn: (turn: Quaternion) => void,
    onLost: () => void,
  ) {
    this.renderer = createRenderer(canvas);
    this.rig = new CameraRig(canvas, this.redraw);
    this.view = new SceneView(canvas, this.rig, this.redraw);
    this.framer = new Framer(this.rig, this.view);
    this.chain = new Chain(this.renderer, (frame) => this.view.draw(frame));
    const { rig, view, chain } = this;
    const rebuild = (): void => {
      view.markStale();
      this.redraw();
    };
    const resizes = new ResizeObserver(() => {
      this.draw();
      if (activeEffects().length) this.redraw();
    });
    resizes.observe(canvas);
    const listeners = new AbortController();
    const { signal } = listeners;
    listenToPointer({ canvas, rig, view, focusAt: (screen) => this.focusAt(screen) }, signal);
    const lost = (): void => {
      chain.dispose();
      view.forgetContext();
    };
    watchContext(canvas, { lost, restored: rebuild, gone: onLost }, signal);
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', rebuild, { signal });
    this.stops = [
      useDocument.subscribe((now, before) => (now.model !== before.model || now.tabId !== before.tabId) && rebuild()),
      useOptions.subscribe((now, before) => (now.view !== before.view || now.settings !== before.settings) && rebuild()),
      useSelection.subscribe(({ ids, elements }, before) => (ids !== before.ids || elements !== before.elements) && rebuild()),
      useTools.subscribe(rebuild),
      useTextures.subscribe(rebuild),
      useKeying.subscribe(rebuild),
      usePlayback.subscribe(() => {
        view.markMoved();
        this.redraw();
      }),
      () => resizes.disconnect(),
      () => listeners.abort(),
    ];
    Viewport.current = this;
  }

  get canDraw(): boolean {
    return !this.isDisposed && !this.renderer.getContext().isContextLost();
  }

  dispose(): void {
    this.isDisposed = true;
    for (const stop of this.stops) stop();
    cancelAnimationFrame(this.request);
    this.framer.remember();
    this.rig.controls.dispose();
    this.chain.dispose();
    this.view.dispose();
    this.renderer.dispose();
    // three never deletes a few objects of its own. A canvas still in the page may be drawn on again, as after a hot reload.
    if (!this.canvas.isConnected && !this.renderer.getContext().isContextLost()) this.renderer.forceContextLoss();
    if (Viewport.current === this) Viewport.current = undefined;
  }

  /** Hands the viewport to a mode, or with none takes it back and restores the view. */
  setMode(mode: ViewportMode | undefined): void {
    if (mode) this.framer.lend();
    else this.framer.takeBack();
    this.view.setMode(mode);
    this.redraw();
  }

  /** Fits the grid and the view to a model whose size or place has changed. */
  refit(): void {
    this.framer.refit();
    this.redraw();
  }

  frameSelection(): void {
    this.view.refresh();
    this.framer.settle();
    this.framer.frame(useSelection.getState().ids);
  }

  readonly redraw = (): void => {
    this.quietSeconds = 0;
    this.requestPicture();
  };

  /** Nothing moves or is drawn on the screen until the result is called, so that the holder can step the time itself. */
  hold(): () => void {
    if (this.request) this.draw();
    this.holds++;
    return () => {
      this.holds--;
      this.redraw();
    };
  }

  /** Moves everything on and poses it, and describes the picture that the screen would show. */
  advance(elapsed: number, withAids = true): Shot {
    const { canvas, renderer, rig, view, framer } = this;
    view.refresh(withAids);
    framer.settle();
    view.poseModel();
    view.poseAids(framer.extent.radius);
    view.mode?.advance(elapsed);
    this.seconds += elapsed;
    const { extent, floor } = view.mode ?? framer;
    rig.fitDepthTo(extent);
    const frame = {
      renderer,
      scene: view.scene,
      camera: rig.camera,
      aids: view.aids,
      extent,
      floor,
      width: canvas.width,
      height: canvas.height,
      seconds: this.seconds,
      elapsed,
    };
    view.lighting.update(frame);
    const light = view.lighting.mainLightPlace() ?? view.mode?.toSun?.clone().setLength(rig.camera.far).add(rig.camera.position);
    return { ...frame, target: rig.controls.target, focus: framer.focus, light };
  }

  private requestPicture(): void {
    if (this.isDisposed) return;
    this.request ||= requestAnimationFrame((now) => {
      this.request = 0;
      const elapsed = Math.min(LONGEST_STEP_SECONDS, (now - (this.lastPlayed ?? now)) / 1000);
      this.lastPlayed = undefined;
      if (this.holds || !this.canDraw) return;
      const { playing } = usePlayback.getState();
      const mix = playing && currentMix();
      if (mix) passTime(elapsed, secondsOfMix(mix));
      this.draw(elapsed);
      if (playing || this.view.lighting.isMoving || this.view.mode?.isMoving) this.quietSeconds = 0;
      else if (this.quietSeconds >= secondsToSettle()) return;
      this.quietSeconds += elapsed;
      this.lastPlayed = now;
      this.requestPicture();
    });
  }

  private draw(elapsed = 0): void {
    const { canvas, renderer, rig, size, view, chain } = this;
    if (canvas.clientWidth === 0 || canvas.clientHeight === 0 || this.holds || !this.canDraw) return;
    if (size.x !== canvas.clientWidth || size.y !== canvas.clientHeight || renderer.getPixelRatio() !== devicePixelRatio) {
      size.set(canvas.clientWidth, canvas.clientHeight);
      renderer.setDrawingBufferSize(size.x, size.y, devicePixelRatio);
      rig.resize(size.x, size.y);
    }
    const shot = this.advance(elapsed);
    const effects = activeEffects();
    if (effects.length) {
      // Handles are for gripping, so they stay sharp and where the pointer finds them.
      view.gizmo.without(() => chain.show(shot, effects));
      if (view.aids.visible) view.gizmo.drawOver(renderer);
    } else {
      chain.dispose();
      view.draw(shot);
    }
    this.onDrawn(rig.camera.quaternion);
  }

  /** A click on nothing gives the focus back to the middle of the view. */
  private focusAt(screen: Vector2): void {
    if (!this.canDraw) return;
    this.framer.focus = this.chain.pointAt(this.advance(0), screen);
    this.redraw();
  }
}
