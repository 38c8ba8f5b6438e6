import { Group, Sphere, type Vector3 } from 'three';
import { EMPTY_MODEL, type Model } from '../../../shared/model/model';
import { useDrawing } from '../../state/drawing';
import { lightSwitches, MAIN_GROUP, useLights } from '../../state/lights';
import { valuesOf } from '../../state/settings';
import type { CameraRig } from '../camera/camera-rig';
import { tileInPicture } from '../effects/optics';
import type { Frame } from '../frame';
import { Pool } from '../gpu/pool';
import { classic } from '../looks/classic';
import type { Look, Pass, Subject } from '../looks/look';
import { Shells } from '../looks/shells';
import type { ModelStyle, ModelView } from '../model/model-view';
import { SCALE_UNIFORMS } from '../model/shaders';
import { sphereAroundSurfaces, surfacesIn } from '../model/surface-mesh';
import { FileCamera } from './file-camera';
import { stanceOf } from './file-pose';
import { FloorShadow } from './floor-shadow';
import { lightGroups } from './light-groups';
import { LightHandles, type ShownLight } from './light-handles';
import { ProjectedShadow } from './projected-shadow';

export interface LightingSetup {
  readonly canvas: HTMLCanvasElement;
  readonly rig: CameraRig;
  readonly model: ModelView;
  readonly redraw: () => void;
  readonly rebuild: () => void;
}

/** The lights, the shadows, and the passes that a lighting mode needs. */
export class Lighting {
  /** Part of the picture, as a floor shadow is. */
  readonly group = new Group();
  /** Gizmos and wires. */
  readonly aids = new Group();
  private readonly handles: LightHandles;
  private readonly fileCamera: FileCamera;
  private readonly pool = new Pool<unknown, { readonly pass: Pass; dispose(): void }>();
  private readonly stops: readonly (() => void)[];
  private passes: readonly Pass[] = [];
  private lights: readonly ShownLight[] = [];
  private model = EMPTY_MODEL;
  private look: Look = classic;
  /** The document's, by which its lights are carried to a stage. */
  private readonly modelExtent = new Sphere(undefined, 1);

  constructor(private readonly setup: LightingSetup) {
    this.handles = new LightHandles(setup.canvas, setup.rig);
    this.fileCamera = new FileCamera(setup.rig);
    this.aids.add(this.handles.group);
    this.stops = [
      useDrawing.subscribe(setup.rebuild),
      useLights.subscribe(({ camera }) => {
        // At once, so that another tab's model is framed with the view's own angle.
        if (camera === null) this.fileCamera.release(false);
        setup.redraw();
      }),
    ];
  }

  /** Another picture is wanted after this one. */
  get isMoving(): boolean {
    return this.passes.some(({ isMoving }) => isMoving);
  }

  /** A light's handle has the pointer, so the viewport neither orbits nor picks. */
  get hasPointer(): boolean {
    return this.handles.isDragging;
  }

  /** Whenever the document or the view settings change. */
  show(model: Model, { look }: ModelStyle): void {
    [this.model, this.look] = [model, look];
    const { projected, softFloor } = valuesOf(lightSwitches);
    const { start } = look;
    this.passes = [
      look.stroke && this.pass(Shells, () => new Shells()),
      projected && this.pass(ProjectedShadow, () => new ProjectedShadow()),
      softFloor && this.pass(FloorShadow, () => new FloorShadow()),
      start && this.pass(look, () => start(this.setup.redraw)),
    ].filter((pass) => typeof pass === 'object');
    this.pool.sweep();
  }

  /** Once for each picture, after posing. */
  update(frame: Frame): void {
    const { group, poser } = this.setup.model;
    const isStaged = !group.visible;
    if (!isStaged) this.modelExtent.copy(frame.extent);
    this.fileCamera.follow(isStaged ? undefined : this.model, poser.worldOf, frame);
    this.placeLights(frame);
    this.handles.show(valuesOf(lightSwitches).handles && !isStaged ? this.lights : [], frame.extent);
    if (this.passes.length === 0) return;

    frame.scene.updateMatrixWorld();
    const surfaces = surfacesIn(frame.scene);
    const bounds = sphereAroundSurfaces(surfaces) ?? frame.extent;
    const size = surfaces.reduce((most, { owner }) => Math.max(most, owner.modelSize?.() ?? 0), 0) || frame.extent.radius;
    const main = lightGroups().get(MAIN_GROUP);
    const light = main?.sources.length ? main.uniforms.lights.value[0] : undefined;
    const subject: Subject = { surfaces, bounds, size, light, isStaged };
    SCALE_UNIFORMS.modelSize.value = size;
    for (const pass of this.passes) pass.update(frame, subject);
  }

  /** Before each view is drawn: an anaglyph has two. It leaves the render target as it found it. */
  prepare({ camera }: Frame): void {
    const [, , , height] = tileInPicture(camera);
    SCALE_UNIFORMS.screenScale.value = camera.projectionMatrix.elements[5] * height;
  }

  /** Where the first light stands in the world, for a lens flare. Nothing under the built-in light, which follows the camera. */
  mainLightPlace(): Vector3 | undefined {
    return this.lights[0]?.light.place.clone();
  }

  dispose(): void {
    for (const stop of this.stops) stop();
    this.fileCamera.release(false);
    this.handles.dispose();
    this.pool.dispose();
  }

  private pass(key: unknown, start: () => Pass): Pass {
    return this.pool.get(key, () => {
      const pass = start();
      if (pass.object) this.group.add(pass.object);
      if (pass.aid) this.aids.add(pass.aid);
      const dispose = (): void => {
        pass.object?.removeFromParent();
        pass.aid?.removeFromParent();
        pass.dispose?.();
      };
      return { pass, dispose };
    }).pass;
  }

  private placeLights({ camera, extent }: Frame): void {
    const { center, radius } = this.modelExtent;
    const carried = (point: Vector3): Vector3 =>
      point
        .sub(center)
        .multiplyScalar(extent.radius / radius)
        .add(extent.center);
    this.lights = [...lightGroups().values()].flatMap(({ sources, uniforms }) =>
      sources.flatMap((source, at): ShownLight | [] => {
        const light = uniforms.lights.value[at];
        if (source === 'camera') {
          light.followCamera(camera.matrixWorld, this.look.cameraLight ?? 1);
          return [];
        }
        if ('user' in source) return { light: light.setFromUser(valuesOf(source.user), extent), user: source.user };
        const { place, aim } = stanceOf(source.frame.id, this.model.frames, this.setup.model.poser.worldOf, radius);
        return { light: light.setFromFile(source.frame.light, carried(place), carried(aim)) };
      }),
    );
  }
}
