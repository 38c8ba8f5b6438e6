// Turns clicks and Shift-drags on the canvas into selections, or into the focus.
import { Box2, Vector2 } from 'three';
import { useOptions } from '../../state/options';
import { select, selectElements, toggleSelected, useSelection } from '../../state/selection';
import { valuesOf } from '../../state/settings';
import { useTools } from '../../state/tools';
import type { CameraRig } from '../camera/camera-rig';
import { isOn } from '../effects/all';
import { depthOfField } from '../effects/depth-of-field';
import type { SceneView } from '../scene-view';
import { elementsAt, elementsWithin } from './pick-elements';
import { pickFace, pickJoint } from './picking';
import { CLICK_PIXELS, pixelOf, screenOf } from './screen';

interface PointerSetup {
  readonly canvas: HTMLCanvasElement;
  readonly rig: CameraRig;
  readonly view: SceneView;
  focusAt(screen: Vector2): void;
}

/** Only a plain click with the plain tool, so that editing goes on as ever. */
function clickFocuses(): boolean {
  const { tool, picking } = useTools.getState();
  return isOn(depthOfField) && valuesOf(depthOfField).clicks && tool === 'select' && picking === 'objects';
}

export function listenToPointer({ canvas, rig, view: sceneView, focusAt }: PointerSetup, signal: AbortSignal): void {
  const { gizmo, model, skeleton } = sceneView;
  const marquee = Object.assign(document.createElement('div'), { className: 'marquee' });
  let pressed = new Vector2();
  let gesture: 'click' | 'box' | 'handle' | 'mode' = 'click';
  const onScreen = (pixel: Vector2): Vector2 => screenOf(canvas, pixel);

  const click = (screen: Vector2, toggles: boolean): void => {
    const { picking } = useTools.getState();
    const hit = pickFace(model, rig.camera, screen, useOptions.getState().view.backFaces);
    const joint = picking === 'objects' ? pickJoint(model, skeleton.frames, rig.camera, screen, canvas) : undefined;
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
    // A mode, or a light's handle, sees to the orbit controls itself.
    gesture = sceneView.mode ? 'mode' : 'handle';
    if (sceneView.mode || sceneView.lighting.hasPointer) return;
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
  const endGesture = (): void => {
    marquee.remove();
    if (gesture !== 'mode') rig.controls.enabled = true;
    gesture = 'click';
  };
  const onUp = (event: PointerEvent): void => {
    const released = pixelOf(event);
    const isClick = gesture !== 'handle' && event.button === 0 && released.distanceTo(pressed) <= CLICK_PIXELS;
    const toggles = event.ctrlKey || event.metaKey || event.shiftKey;
    if (isClick && !toggles && clickFocuses()) focusAt(onScreen(released));
    else if (isClick && gesture !== 'mode') click(onScreen(released), toggles);
    else if (gesture === 'box') pickBox(new Box2().setFromPoints([pressed, released].map(onScreen)));
    endGesture();
  };
  // Capturing puts this ahead of the orbit controls, which must keep out of a drag that is not theirs.
  canvas.addEventListener('pointerdown', onDown, { signal, capture: true });
  canvas.addEventListener('pointermove', onMove, { signal });
  canvas.addEventListener('pointerup', onUp, { signal });
  canvas.addEventListener('pointercancel', endGesture, { signal });
}
