import { Group, Line, Mesh, type Object3D, Points, Scene } from 'three';
import { layersAt } from '../../shared/animation/playback';
import { EMPTY_MODEL, type Id } from '../../shared/model/model';
import { useDocument } from '../state/document';
import { currentMix } from '../state/mix';
import { useOptions } from '../state/options';
import { usePlayback } from '../state/playback';
import { useSelection } from '../state/selection';
import { useTextures } from '../state/textures';
import { useTools } from '../state/tools';
import { ElementsView } from './aids/elements-view';
import { Ground } from './aids/ground';
import { MotionAids } from './aids/motion-aids';
import { SkeletonView } from './aids/skeleton-view';
import type { CameraRig } from './camera/camera-rig';
import type { Frame, ViewportMode } from './frame';
import { Gizmo } from './input/gizmo';
import { Lighting, type LightingSetup } from './lights/lighting';
import { lookById } from './looks/all';
import { ModelView } from './model/model-view';

const NO_IDS: ReadonlySet<Id> = new Set();

/** Everything that is drawn, kept in step with the stores: the model or a mode, its lighting, and the aids. */
export class SceneView {
  readonly scene = new Scene();
  readonly aids = new Group();
  readonly model = new ModelView();
  readonly skeleton = new SkeletonView();
  readonly ground = new Ground();
  readonly gizmo: Gizmo;
  lighting: Lighting;
  mode: ViewportMode | undefined;
  private readonly elements = new ElementsView();
  private readonly motion = new MotionAids();
  private readonly setup: LightingSetup;
  private isStale = true;
  /** The handles and picked elements have yet to follow the pose. */
  private hasMoved = true;
  private showsSelection = true;

  constructor(canvas: HTMLCanvasElement, rig: CameraRig, redraw: () => void) {
    const rebuild = (): void => {
      this.markStale();
      redraw();
    };
    this.setup = { canvas, rig, model: this.model, redraw, rebuild };
    this.gizmo = new Gizmo(rig.camera, canvas, redraw);
    this.gizmo.controls.addEventListener('mouseUp', rebuild);
    this.aids.add(this.ground.grid, this.ground.axes, this.skeleton.group, this.elements.group, this.motion.group);
    this.aids.add(this.gizmo.group);
    this.scene.add(this.model.group, this.aids);
    this.lighting = this.addLighting();
  }

  markStale(): void {
    this.isStale = true;
  }

  markMoved(): void {
    this.hasMoved = true;
  }

  setMode(mode: ViewportMode | undefined): void {
    this.mode?.group.removeFromParent();
    this.mode = mode;
    this.model.group.visible = !mode;
    if (mode) this.scene.add(mode.group);
    this.markStale();
  }

  /** Without the aids, the selection is not tinted either. */
  refresh(withAids = true): void {
    this.aids.visible = withAids && !this.mode;
    if (this.isStale || withAids !== this.showsSelection) this.rebuild(withAids);
  }

  poseModel(): void {
    const mix = currentMix();
    const { phase } = usePlayback.getState();
    this.model.pose(mix ? layersAt(mix, phase) : [], mix?.method);
    this.motion.pose(mix, phase);
  }

  /** `radius` is the model's, to which markers and snapping are fitted. */
  poseAids(radius: number): void {
    this.skeleton.pose(this.model.poser, radius * 0.12);
    this.gizmo.controls.camera = this.setup.rig.camera;
    if (!this.hasMoved) return;
    this.elements.follow(this.model);
    this.gizmo.follow(this.model, radius);
    this.hasMoved = false;
  }

  /** One view, into the current render target. */
  draw(frame: Frame): void {
    this.lighting.prepare(frame);
    this.mode?.prepare(frame);
    frame.renderer.render(this.scene, frame.camera);
  }

  /** What the lighting had drawn into textures went with the context, so it starts afresh. */
  forgetContext(): void {
    this.release();
    this.lighting = this.addLighting();
    this.markStale();
  }

  dispose(): void {
    this.release();
    this.gizmo.controls.dispose();
    this.mode?.group.removeFromParent();
  }

  private addLighting(): Lighting {
    const lighting = new Lighting(this.setup);
    this.scene.add(lighting.group);
    this.aids.add(lighting.aids);
    return lighting;
  }

  private release(): void {
    this.lighting.group.removeFromParent();
    this.lighting.aids.removeFromParent();
    this.lighting.dispose();
    this.model.dispose();
    this.motion.dispose();
    this.aids.traverse(disposeDrawable);
  }

  private rebuild(showsSelection: boolean): void {
    const model = useDocument.getState().model ?? EMPTY_MODEL;
    const { lighting, backFaces, wireframe, skeleton, grid, axes } = useOptions.getState().view;
    const selected = showsSelection ? new Set(useSelection.getState().ids) : NO_IDS;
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
    this.mode?.show(model, { ...style, selected: NO_IDS });
    this.lighting.show(model, style);
    this.motion.show(model, style);
    this.skeleton.show(model, skeleton || !model.meshes.some((mesh) => mesh.corners.length > 0), selected);
    this.ground.grid.visible = grid;
    this.ground.axes.visible = axes;
    this.showsSelection = showsSelection;
    this.isStale = false;
    this.hasMoved = true;
  }
}

function disposeDrawable(object: Object3D): void {
  if (!(object instanceof Mesh || object instanceof Line || object instanceof Points)) return;
  for (const resource of [object.geometry, object.material].flat()) resource?.dispose();
}
