import { ColorManagement, LinearSRGBColorSpace, type Quaternion, Scene, Vector2, type Vector3, WebGLRenderer } from 'three';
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
import { CameraRig, sphereAround, VIEW_DIRECTIONS } from './camera-rig';
import { ElementsView } from './elements-view';
import { boundsOverClip, boundsToFrame, firstViewOf } from './framing';
import { Gizmo } from './gizmo';
import { Ground } from './ground';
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
    private readonly canvas: HTMLCanvasElement,
    private readonly onDrawn: (turn: Quaternion) => void,
  ) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.renderer.outputColorSpace = LinearSRGBColorSpace;
    this.rig = new CameraRig(canvas, this.redraw);
    this.scene.add(
      this.ground.grid,
      this.ground.axes,
      this.model.group,
      this.skeleton.group,
      this.elements.group,
      this.aids.group,
    );
    this.gizmo = new Gizmo(this.rig.camera, canvas, this.redraw);
    this.scene.add(this.gizmo.handle, this.gizmo.controls.getHelper());

    const rebuild = (): void => {
      this.isStale = true;
      this.redraw();
    };
    const resizes = new ResizeObserver(() => this.draw());
    resizes.observe(canvas);
    const listeners = new AbortController();
    const { rig, gizmo, model: shown, skeleton } = this;
    listenToPointer({ canvas, rig, gizmo, model: shown, skeleton }, listeners.signal);
    canvas.addEventListener('webglcontextrestored', this.redraw, { signal: listeners.signal });
    gizmo.controls.addEventListener('mouseUp', rebuild);
    this.stops = [
      useDocument.subscribe(({ model }, before) => model !== before.model && rebuild()),
      useOptions.subscribe(({ view }, before) => view !== before.view && rebuild()),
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
    this.renderer.dispose();
    Viewport.current = undefined;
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

  private readonly redraw = (): void => {
    this.request ||= requestAnimationFrame((now) => {
      this.request = 0;
      const { playing } = usePlayback.getState();
      // The store then changes, which asks for the next frame.
      const mix = playing && currentMix();
      if (mix) passTime(Math.min(LONGEST_STEP_SECONDS, (now - (this.lastPlayed ?? now)) / 1000), secondsOfMix(mix));
      this.lastPlayed = playing ? now : undefined;
      this.draw();
    });
  };

  private draw(): void {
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
    rig.fitDepthTo(this.extent);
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
    this.ground.fit(this.extent, bounds?.min[1] ?? 0, model?.format ?? 'x');
    this.rig.fitDepthTo(this.extent);
    this.rig.frame(model && mix && bounds ? boundsOverClip(model, this.model, mix, bounds) : bounds, direction);
  }
}
