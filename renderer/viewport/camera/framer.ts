import type { Sphere, Vector3 } from 'three';
import { meshesUnder } from '../../../shared/edit/scene/chosen-parts';
import type { Id } from '../../../shared/model/model';
import { tabOf, useDocument } from '../../state/document';
import { currentMix } from '../../state/mix';
import { type Projection, useTools } from '../../state/tools';
import type { SceneView } from '../scene-view';
import { type CameraRig, sphereAround, VIEW_DIRECTIONS, type Viewpoint } from './camera-rig';
import { boundsOverClip, boundsToFrame, firstViewOf } from './framing';

interface DocumentView {
  readonly viewpoint: Viewpoint;
  readonly projection: Projection;
  readonly extent: Sphere;
  readonly floor: number;
  readonly focus: Vector3 | undefined;
}

/** By `tabId`. It holds only numbers, and outlasts a viewport that lost its context. */
const remembered = new Map<number, DocumentView>();

/** Points the camera at the document, and keeps each open document's view. */
export class Framer {
  extent = sphereAround(undefined);
  floor = 0;
  /** The point that was clicked to focus on. */
  focus: Vector3 | undefined;
  private tabId: number | undefined;
  private projection: Projection = 'perspective';
  private wantsRefit = false;
  /** The document's view, while a mode has the camera. */
  private lent: DocumentView | undefined;

  constructor(
    private readonly rig: CameraRig,
    private readonly view: SceneView,
  ) {}

  /** Catches up with another document, projection or size of model. That waits while the camera is lent. */
  settle(): void {
    if (this.lent) return;
    const { tabId } = useDocument.getState();
    if (tabId !== this.tabId) {
      this.remember();
      this.tabId = tabId;
      const known = remembered.get(tabId);
      if (known) this.restore(known);
      else this.fitNew();
    } else if (this.wantsRefit) this.fit(this.rig.direction());
    this.wantsRefit = false;
    const { projection } = useTools.getState();
    if (projection === this.projection) return;
    this.project(projection);
    this.frame([], VIEW_DIRECTIONS[projection]);
  }

  refit(): void {
    this.wantsRefit = true;
  }

  lend(): void {
    if (this.lent) return;
    this.lent = this.documentView();
    this.focus = undefined;
    this.rig.setOrthographic(false);
  }

  takeBack(): void {
    const { lent } = this;
    this.lent = undefined;
    if (lent) this.goTo(lent);
  }

  remember(): void {
    if (this.tabId !== undefined) remembered.set(this.tabId, this.lent ?? this.documentView());
    for (const id of remembered.keys()) if (!tabOf(id)) remembered.delete(id);
  }

  /** With no ids, the whole model. */
  frame(ids: readonly Id[], direction = this.rig.direction()): void {
    if (this.lent) return;
    const { model } = useDocument.getState();
    this.view.poseModel();
    const bounds = model ? boundsToFrame(model, this.view.model, ids) : undefined;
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

  private documentView(): DocumentView {
    const { projection, extent, floor, focus } = this;
    return { viewpoint: this.rig.viewpoint(), projection, extent, floor, focus };
  }

  private restore(known: DocumentView): void {
    this.goTo(known);
    useTools.setState({ projection: known.projection });
  }

  private goTo({ viewpoint, projection, extent, floor, focus }: DocumentView): void {
    this.project(projection);
    this.standOn(extent, floor);
    this.focus = focus;
    this.rig.goTo(viewpoint);
  }

  private project(projection: Projection): void {
    this.projection = projection;
    this.rig.setOrthographic(projection !== 'perspective');
  }

  private standOn(extent: Sphere, floor: number): void {
    [this.extent, this.floor] = [extent, floor];
    this.view.ground.fit(extent, floor, useDocument.getState().model?.format ?? 'x');
    this.rig.fitDepthTo(extent);
  }

  private fitNew(): void {
    this.project('perspective');
    this.fit();
  }

  private fit(from?: Vector3): void {
    const { model } = useDocument.getState();
    const mix = currentMix();
    const shown = this.view.model;
    this.view.poseModel();
    const bounds = model ? boundsToFrame(model, shown, []) : undefined;
    const direction = from ?? firstViewOf(shown);
    this.focus = undefined;
    this.standOn(sphereAround(bounds), bounds?.min[1] ?? 0);
    this.rig.frame(model && mix && bounds ? boundsOverClip(model, shown, mix, bounds) : bounds, direction);
  }
}
