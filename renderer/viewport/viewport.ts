import {
  ColorManagement,
  Group,
  LinearSRGBColorSpace,
  type Quaternion,
  Scene,
  Vector2,
  type Vector3,
  WebGLRenderer,
} from 'three';
import { layersAt, secondsOfMix } from '../../shared/animation/playback';
import { meshesUnder } from '../../shared/edit/scene/chosen-parts';
import { EMPTY_MODEL } from '../../shared/model/model';
import { useDocument } from '../state/document';
import { useKeying } from '../state/keying';
import { currentMix } from '../state/mix';
import { useOptions } from '../state/options';
import { passTime, usePlayback } from '../state/playback';
import { useSelection } from '../state/selection';
import { useTextures } from '../state/textures';
import { useTools } from '../state/tools';
import { CameraRig, sphereAround, VIEW_DIRECTIONS, type Viewpoint } from './camera-rig';
import { ElementsView } from './elements-view';
import type { Frame, ViewportMode } from './frame';
import { boundsOverClip, boundsToFrame, firstViewOf } from './framing';
import { Gizmo } from './gizmo';
import { Ground } from './ground';
import { Lighting } from './lights/lighting';
import { lookById } from './looks/all';
import { ModelView } from './model-view';
import { MotionAids } from './motion-aids';
import { listenToPointer } from './pointer';
import { SkeletonView } from './skeleton-view';

// Direct3D lit and blended in gamma space, so nothing is converted on the way in or out.
ColorManagement.enabled = false;

/** After a longer stall, playing goes on from where it was. */
const LONGEST_STEP_SECONDS = 0.25;

/** Draws the stores' state, and only after it has changed. React has no part in a frame. */
export class Viewport {
  static current: Viewport | undefined;
  readonly rig: CameraRig;
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly model = new ModelView();
  private readonly skeleton = new SkeletonView();
  private readonly elements = new ElementsView();
  private readonly gizmo: Gizmo;
  private readonly aids = new MotionAids();
  private readonly overlays = new Group();
  private readonly lighting: Lighting;
  private mode: { readonly shown: ViewportMode; readonly before: Viewpoint } | undefined;
  private floor = 0;
  private seconds = 0;
  private readonly ground = new Ground();
  private readonly size = new Vector2();
  private readonly stops: (() => void)[];
  private extent = sphereAround(undefined);
  private shownOpenCount = -1;
  private isStale = true;
  /** The handles and picked elements have yet to follow the pose. */
  private hasMoved = true;
  private request = 0;
  private lastPlayed: number | undefined;

  /** Throws where there is no WebGL. `onDrawn` hears the camera's turn after each picture. */
  constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly onDrawn: (turn: Quaternion) => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.rig = new CameraRig(canvas, this.redraw);
    this.gizmo = new Gizmo(this.rig.camera, canvas, this.redraw);
    const rebuild = (): void => {
      this.isStale = true;
      this.redraw();
    };
    this.lighting = new Lighting({ canvas, rig: this.rig, model: this.model, redraw: this.redraw, rebuild });
    this.overlays.add(this.ground.grid, this.ground.axes, this.skeleton.group, this.elements.group, this.aids.group);
    this.overlays.add(this.gizmo.handle, this.gizmo.controls.getHelper(), this.lighting.aids);
    this.scene.add(this.model.group, this.lighting.group, this.overlays);
    const resizes = new ResizeObserver(() => this.draw());
    resizes.observe(canvas);
    const listeners = new AbortController();
    const { rig, gizmo, model: shown, skeleton } = this;
    listenToPointer(
      { canvas, rig, gizmo, model: shown, skeleton, isTaken: () => !!this.mode || this.lighting.hasPointer },
      listeners.signal,
    );
    canvas.addEventListener('webglcontextrestored', this.redraw, { signal: listeners.signal });
    gizmo.controls.addEventListener('mouseUp', rebuild);
    this.stops = [
      useDocument.subscribe(({ model }, before) => model !== before.model && rebuild()),
      useOptions.subscribe(({ view, settings }, before) => (view !== before.view || settings !== before.settings) && rebuild()),
      useSelection.subscribe(({ ids, elements }, before) => (ids !== before.ids || elements !== before.elements) && rebuild()),
      useTools.subscribe(({ projection }, before) => {
        if (projection !== before.projection) this.project();
        rebuild();
      }),
      useTextures.subscribe(rebuild),
      useKeying.subscribe(rebuild),
      usePlayback.subscribe(() => {
        this.hasMoved = true;
        this.redraw();
      }),
      () => resizes.disconnect(),
      () => listeners.abort(),
    ];
    Viewport.current = this;
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    cancelAnimationFrame(this.request);
    this.rig.controls.dispose();
    this.gizmo.controls.dispose();
    this.lighting.dispose();
    this.model.dispose();
    this.renderer.dispose();
    Viewport.current = undefined;
  }

  /** Hands the viewport to a mode, or with none takes it back and restores the view. */
  setMode(shown: ViewportMode | undefined): void {
    const before = this.mode?.before ?? this.rig.viewpoint();
    this.mode?.shown.group.removeFromParent();
    this.mode = shown && { shown, before };
    this.model.group.visible = this.overlays.visible = !shown;
    this.rig.setOrthographic(!shown && useTools.getState().projection !== 'perspective');
    if (shown) this.scene.add(shown.group);
    else this.rig.goTo(before);
    this.isStale = true;
    this.redraw();
  }

  /** Fits the grid and the view to a model whose size or place has changed. */
  refit(): void {
    this.rebuild();
    this.fitModel(this.rig.direction());
  }

  private project(): void {
    const { projection } = useTools.getState();
    this.rig.setOrthographic(projection !== 'perspective');
    this.gizmo.controls.camera = this.rig.camera;
    this.frameSelection(VIEW_DIRECTIONS[projection], []);
  }

  frameSelection(direction = this.rig.direction(), ids = useSelection.getState().ids): void {
    const { model } = useDocument.getState();
    const bounds = model ? boundsToFrame(model, this.model, ids) : undefined;
    const least = this.extent.radius * 0.3;
    const { center, radius } = sphereAround(bounds);
    // Joints have no size, so some of what is around them is shown.
    const isJoints =
      model &&
      ids.length > 0 &&
      meshesUnder(model, ids).length === 0 &&
      (radius < least || bounds?.min.every((value, axis) => value === bounds.max[axis]));
    const corner = (sign: number): [number, number, number] =>
      center
        .clone()
        .addScalar(sign * least)
        .toArray();
    this.rig.frame(isJoints ? { min: corner(-1), max: corner(1) } : bounds, direction);
  }

  readonly redraw = (): void => {
    this.request ||= requestAnimationFrame((now) => {
      this.request = 0;
      const elapsed = Math.min(LONGEST_STEP_SECONDS, (now - (this.lastPlayed ?? now)) / 1000);
      const { playing } = usePlayback.getState();
      const mix = playing && currentMix();
      if (mix) passTime(elapsed, secondsOfMix(mix));
      this.draw(elapsed);
      const goesOn = playing || this.lighting.isMoving || this.mode?.shown.isMoving;
      this.lastPlayed = goesOn ? now : undefined;
      if (goesOn) this.redraw();
    });
  };

  private draw(elapsed = 0): void {
    const { canvas, renderer, rig, size } = this;
    if (canvas.clientWidth === 0 || canvas.clientHeight === 0) return;
    if (size.x !== canvas.clientWidth || size.y !== canvas.clientHeight || renderer.getPixelRatio() !== devicePixelRatio) {
      size.set(canvas.clientWidth, canvas.clientHeight);
      renderer.setDrawingBufferSize(size.x, size.y, devicePixelRatio);
      rig.resize(size.x, size.y);
    }
    if (this.isStale) this.rebuild();
    if (this.shownOpenCount !== useDocument.getState().openCount) this.fitModel();
    this.pose();
    this.skeleton.pose(this.model.poser, this.extent.radius * 0.12);
    if (this.hasMoved) {
      this.elements.follow(this.model);
      this.gizmo.follow(this.model, this.extent.radius);
      this.hasMoved = false;
    }
    const mode = this.mode?.shown;
    mode?.advance(elapsed);
    this.seconds += elapsed;
    const frame: Frame = {
      renderer,
      scene: this.scene,
      camera: rig.camera,
      aids: this.overlays,
      extent: mode?.extent ?? this.extent,
      floor: mode?.floor ?? this.floor,
      width: canvas.width,
      height: canvas.height,
      seconds: this.seconds,
      elapsed,
    };
    rig.fitDepthTo(frame.extent);
    this.lighting.update(frame);
    this.lighting.prepare(frame);
    mode?.prepare(frame);
    renderer.render(this.scene, rig.camera);
    this.onDrawn(rig.camera.quaternion);
  }

  private pose(): void {
    const mix = currentMix();
    const { phase } = usePlayback.getState();
    this.model.pose(mix ? layersAt(mix, phase) : [], mix?.method);
    this.aids.pose(mix, phase);
  }

  private rebuild(): void {
    const model = useDocument.getState().model ?? EMPTY_MODEL;
    const { lighting, backFaces, wireframe, skeleton, grid, axes } = useOptions.getState().view;
    const selected = new Set(useSelection.getState().ids);
    const { hidden, picking } = useTools.getState();
    const style = {
      look: lookById(lighting),
      backFaces,
      wireframe,
      selected,
      hidden,
      picksElements: picking !== 'objects',
      textures: useTextures.getState().byPath,
    };
    this.model.show(model, style);
    this.mode?.shown.show(model, { ...style, selected: new Set() });
    this.lighting.show(model, style);
    this.aids.show(model, style);
    this.skeleton.show(model, skeleton || !model.meshes.some((mesh) => mesh.corners.length > 0), selected);
    this.ground.grid.visible = grid;
    this.ground.axes.visible = axes;
    this.isStale = false;
    this.hasMoved = true;
  }

  private fitModel(from?: Vector3): void {
    const { model, openCount } = useDocument.getState();
    const mix = currentMix();
    this.pose();
    const bounds = model ? boundsToFrame(model, this.model, []) : undefined;
    const direction = from ?? firstViewOf(this.model);
    this.shownOpenCount = openCount;
    this.extent = sphereAround(bounds);
    this.floor = bounds?.min[1] ?? 0;
    this.ground.fit(this.extent, this.floor, model?.format ?? 'x');
    this.rig.fitDepthTo(this.extent);
    this.rig.frame(model && mix && bounds ? boundsOverClip(model, this.model, mix, bounds) : bounds, direction);
  }
}
