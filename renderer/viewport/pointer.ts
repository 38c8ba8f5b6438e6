// Turns clicks and Shift-drags on the canvas into selections.
import { Box2, Vector2 } from 'three';
import { useOptions } from '../state/options';
import { select, selectElements, toggleSelected, useSelection } from '../state/selection';
import { useTools } from '../state/tools';
import type { CameraRig } from './camera-rig';
import type { Gizmo } from './gizmo';
import type { ModelView } from './model-view';
import { elementsAt, elementsWithin } from './pick-elements';
import { pickFace, pickJoint } from './picking';
import type { SkeletonView } from './skeleton-view';

const CLICK_PIXELS = 4;

interface Stage {
  readonly canvas: HTMLCanvasElement;
  readonly rig: CameraRig;
  readonly gizmo: Gizmo;
  readonly model: ModelView;
  readonly skeleton: SkeletonView;
  /** Something else has the pointer, and sees to the orbit controls itself. */
  isTaken(): boolean;
}

export function listenToPointer({ canvas, rig, gizmo, model, skeleton, isTaken }: Stage, signal: AbortSignal): void {
  const marquee = Object.assign(document.createElement('div'), { className: 'marquee' });
  let pressed = new Vector2();
  let gesture: 'click' | 'box' | 'handle' = 'click';
  const pixelOf = ({ offsetX, offsetY }: MouseEvent): Vector2 => new Vector2(offsetX, offsetY);
  const onScreen = ({ x, y }: Vector2): Vector2 =>
    new Vector2((x / canvas.clientWidth) * 2 - 1, 1 - (y / canvas.clientHeight) * 2);

  const click = (screen: Vector2, toggles: boolean): void => {
    const { picking } = useTools.getState();
    const hit = pickFace(model, rig.camera, screen, useOptions.getState().view.backFaces);
    const size = new Vector2(canvas.clientWidth, canvas.clientHeight);
    const joint = picking === 'objects' ? pickJoint(model, skeleton.frames, rig.camera, screen, size) : undefined;
    const id = joint?.id ?? hit?.view.instance.mesh.id;
    if (id === undefined) {
      if (!toggles) select(...(picking === 'objects' ? [] : useSelection.getState().ids));
    } else if (picking !== 'objects' && hit)
      selectElements(id, elementsAt(hit, model.worldPositionsOf(hit.view), picking), toggles ? 'toggle' : 'replace');
    else if (toggles) toggleSelected(id);
    else select(id);
  };

  const pickBox = (box: Box2): void => {
    const { picking } = useTools.getState();
    const selected = model.meshes.filter(({ instance }) => instance.mesh.id === useSelection.getState().ids.at(-1));
    if (picking === 'objects') return;
    for (const view of selected.length ? selected : model.meshes) {
      const elements = elementsWithin(view.instance.mesh, model.worldPositionsOf(view), rig.camera, box, picking);
      if (elements.indices.length === 0) continue;
      selectElements(view.instance.mesh.id, elements, 'add');
      return;
    }
  };

  const onDown = (event: PointerEvent): void => {
    pressed = pixelOf(event);
    gesture = 'handle';
    if (isTaken()) return;
    const boxes = event.shiftKey && event.button === 0 && useTools.getState().picking !== 'objects';
    gesture = gizmo.controls.axis && event.button === 0 ? 'handle' : boxes ? 'box' : 'click';
    rig.controls.enabled = gesture === 'click';
    if (gesture === 'box') canvas.setPointerCapture(event.pointerId);
  };
  const onMove = (event: PointerEvent): void => {
    if (gesture !== 'box') return;
    const { min, max } = new Box2().setFromPoints([pressed, pixelOf(event)]);
    Object.assign(marquee.style, {
      left: `${min.x}px`,
      top: `${min.y}px`,
      width: `${max.x - min.x}px`,
      height: `${max.y - min.y}px`,
    });
    canvas.after(marquee);
  };
  const onUp = (event: PointerEvent): void => {
    const released = pixelOf(event);
    if (gesture !== 'handle' && event.button === 0 && released.distanceTo(pressed) <= CLICK_PIXELS)
      click(onScreen(released), event.ctrlKey || event.metaKey || event.shiftKey);
    else if (gesture === 'box') pickBox(new Box2().setFromPoints([pressed, released].map(onScreen)));
    marquee.remove();
    gesture = 'click';
    rig.controls.enabled = true;
  };
  // Capturing puts this ahead of the orbit controls, which must keep out of a drag that is not theirs.
  canvas.addEventListener('pointerdown', onDown, { signal, capture: true });
  canvas.addEventListener('pointermove', onMove, { signal });
  canvas.addEventListener('pointerup', onUp, { signal });
}
