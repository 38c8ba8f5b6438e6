import { type Camera, Group, MathUtils, Matrix4, Object3D, Quaternion, Vector3, type WebGLRenderer } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import { verticesOf } from '../../../shared/edit/mesh/elements';
import { moveMeshVertices, moveParts, moversOf } from '../../../shared/edit/scene/move-parts';
import type { WorldOf } from '../../../shared/model/hierarchy';
import { IDENTITY, type Matrix, matrixAt, toMatrix4 } from '../../../shared/model/matrix';
import type { Model } from '../../../shared/model/model';
import { boundsOfPoints } from '../../../shared/model/posed';
import { isSkinned } from '../../../shared/model/skin';
import { gather } from '../../../shared/model/vertices';
import { posingOf } from '../../actions/keys';
import { edit, useDocument } from '../../state/document';
import { usePlayback } from '../../state/playback';
import { useSelection } from '../../state/selection';
import { useTools } from '../../state/tools';
import { sphereAround } from '../camera/camera-rig';
import type { ModelView } from '../model/model-view';
import { withTwins } from './pick-elements';

const LABELS = { translate: 'Move', rotate: 'Rotate', scale: 'Scale' };
/** Turns the handles so that their colours are those of an `.ase` file's axes. */
const Z_UP = new Quaternion().setFromAxisAngle(new Vector3(1, 0, 0), -Math.PI / 2);

/** What the handles hold: where it is, how it is turned, and what a change to it does. */
interface Grip {
  readonly centre: Vector3;
  readonly world: Matrix;
  apply(label: string, change: Matrix, gesture: unknown): void;
}

function gripOn(model: Model, view: ModelView): Grip | undefined {
  const { ids, elements } = useSelection.getState();
  // The pose as it is now, which a drag goes on to change.
  const { hierarchy } = view.poser;
  const worlds = view.poser.worlds.slice();
  const worldOf: WorldOf = (frame) => (frame ? matrixAt(worlds, (hierarchy.places.get(frame) ?? 0) * 16) : IDENTITY);
  const shown = view.meshes.find(({ instance }) => instance.mesh.id === ids.at(-1));
  const centreOf = (points: Float64Array): Vector3 => sphereAround(boundsOfPoints([points])).center;
  if (elements && shown) {
    const { mesh, frame } = shown.instance;
    const vertices = verticesOf(mesh, elements);
    let twins: Uint32Array | undefined;
    return {
      centre: centreOf(gather(view.worldPositionsOf(shown), 3, vertices)),
      world: worldOf(frame),
      apply(label, change, gesture) {
        twins ??= withTwins(mesh, vertices);
        const moved = moveMeshVertices(model, shown.instance, twins, change, worldOf);
        edit(label, () => moved, gesture);
      },
    };
  }
  const movers = moversOf(model, ids);
  if (useTools.getState().picking !== 'objects' || movers.frames.length + movers.meshes.size === 0) return undefined;
  const pose =
    movers.meshes.size || (shown && isSkinned(shown.instance.mesh)) ? undefined : posingOf(model, movers.frames, worldOf);
  const world = worldOf(shown ? shown.instance.frame : (movers.frames.at(-1) ?? null));
  return {
    centre: shown ? centreOf(view.worldPositionsOf(shown)) : new Vector3().fromArray(world, 12),
    world,
    apply: (label, change, gesture) =>
      pose ? pose(change, gesture) : edit(label, () => moveParts(model, movers, change, worldOf), gesture),
  };
}

/** Move, rotate and scale handles on the selection. A drag is one undo step. */
export class Gizmo {
  readonly controls: TransformControls;
  readonly group = new Group();
  private readonly handle = new Object3D();
  private grip: Grip | undefined;
  /** The model as the grip found or left it. Another tab, an undo or a reload may take its place during a drag. */
  private held: Model | null = null;
  private undoStart = new Matrix4();

  constructor(camera: Camera, canvas: HTMLElement, onChange: () => void) {
    const controls = new TransformControls(camera, canvas);
    this.controls = controls;
    this.group.add(this.handle, controls.getHelper());
    controls.setSpace('local');
    controls.setSize(0.85);
    controls.addEventListener('change', onChange);
    controls.addEventListener('mouseDown', () => {
      usePlayback.setState({ playing: false });
      this.handle.updateMatrix();
      this.undoStart = this.handle.matrix.clone().invert();
    });
    controls.addEventListener('objectChange', () => {
      const { grip, handle, undoStart } = this;
      handle.updateMatrix();
      // Nothing comes back from being scaled flat.
      if (!grip || handle.matrix.determinant() === 0 || this.held !== useDocument.getState().model) return;
      grip.apply(LABELS[controls.mode], handle.matrix.clone().multiply(undoStart).elements, undoStart);
      this.held = useDocument.getState().model;
    });
  }

  /** Keeps the handles out of what `draw` draws. */
  without<Result>(draw: () => Result): Result {
    this.group.visible = false;
    try {
      return draw();
    } finally {
      this.group.visible = true;
    }
  }

  /** Draws the handles alone, over what the canvas has. */
  drawOver(renderer: WebGLRenderer): void {
    if (!this.controls.object) return;
    renderer.autoClear = false;
    renderer.render(this.group, this.controls.camera);
    renderer.autoClear = true;
  }

  /** `radius` is the model's, to which the snapping step is fitted. */
  follow(view: ModelView, radius: number): void {
    const { controls, handle } = this;
    if (controls.dragging) return;
    const { model } = useDocument.getState();
    const { tool, local, snap } = useTools.getState();
    this.held = model;
    this.grip = model && tool !== 'select' ? gripOn(model, view) : undefined;
    if (!model || !this.grip || tool === 'select') {
      controls.detach();
      return;
    }
    handle.quaternion.identity();
    if (local) toMatrix4(this.grip.world).decompose(new Vector3(), handle.quaternion, new Vector3());
    if (model.format === 'ase') handle.quaternion.multiply(Z_UP);
    handle.quaternion.normalize();
    handle.position.copy(this.grip.centre);
    handle.scale.setScalar(1);
    controls.setMode(tool);
    controls.setTranslationSnap(snap ? 10 ** Math.round(Math.log10(radius / 10)) : null);
    controls.setRotationSnap(snap ? MathUtils.degToRad(15) : null);
    controls.setScaleSnap(snap ? 0.1 : null);
    controls.attach(handle);
  }
}
