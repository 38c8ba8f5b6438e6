// The viewport's drawing code on a canvas of its own, with no interface. It runs in a browser, for pixel tests and benchmarks.
import {
  BufferAttribute,
  BufferGeometry,
  Group,
  OrthographicCamera,
  PerspectiveCamera,
  Scene,
  Vector3,
  WebGLRenderTarget,
} from 'three';
import { useDocument } from '../../renderer/state/document';
import { type MaterialDrawing, type PartDrawing, USUAL_MATERIAL, useDrawing } from '../../renderer/state/drawing';
import { useOptions } from '../../renderer/state/options';
import { select } from '../../renderer/state/selection';
import type { TextureState } from '../../renderer/state/textures';
import { CameraRig, sphereAround } from '../../renderer/viewport/camera/camera-rig';
import { activeEffects } from '../../renderer/viewport/effects/all';
import { Chain } from '../../renderer/viewport/effects/chain';
import type { Frame } from '../../renderer/viewport/frame';
import { createRenderer } from '../../renderer/viewport/gpu/create-renderer';
import { Lighting } from '../../renderer/viewport/lights/lighting';
import { lookById } from '../../renderer/viewport/looks/all';
import { ModelView } from '../../renderer/viewport/model/model-view';
import { PropView } from '../../renderer/viewport/model/prop-view';
import { layersAt, mixOf } from '../../shared/animation/playback';
import { alphaKind, type Pixels } from '../../shared/images/image';
import { DEFAULT_MATERIAL } from '../../shared/model/material';
import type { Vector } from '../../shared/model/matrix';
import { EMPTY_MODEL, type Id, type Model } from '../../shared/model/model';
import { boundsOf } from '../../shared/model/posed';
import type { Options } from '../../shared/options';

/** Everything about one picture. What it leaves out is as a new user has it. */
export interface Take {
  readonly look?: string;
  readonly settings?: Options['settings'];
  readonly parts?: Readonly<Record<Id, Partial<PartDrawing>>>;
  readonly materials?: Readonly<Record<Id, Partial<MaterialDrawing>>>;
  readonly selected?: Id;
  readonly eye?: Vector;
  readonly target?: Vector;
  /** Makes the view flat, and this high on either side of the target. */
  readonly halfHeight?: number;
  /** Through the first clip. The model is at rest without it. */
  readonly phase?: number;
  readonly seconds?: number;
  readonly size?: readonly [number, number];
  /** Draws only the top right quarter, as a tile of a large picture. */
  readonly isTile?: boolean;
  /** The corners of the triangles of a prop, whose group is moved by `propShift`. */
  readonly prop?: readonly number[];
  readonly propShift?: Vector;
  /** Prepares the picture for the camera, and then draws it from here into a target, as a mirror does. */
  readonly mirrorEye?: Vector;
}

export class Studio {
  readonly renderer = createRenderer();
  camera: PerspectiveCamera | OrthographicCamera = new PerspectiveCamera();
  private readonly scene = new Scene();
  private readonly view = new ModelView();
  private readonly prop = new PropView(new BufferGeometry(), { ...DEFAULT_MATERIAL, diffuse: [1, 1, 1] });
  private readonly lighting: Lighting;
  private readonly chain = new Chain(this.renderer, (frame) => this.drawView(frame));
  private model = EMPTY_MODEL;
  private textures = new Map<string, TextureState>();
  private extent = sphereAround(undefined);
  private floor = 0;

  constructor() {
    const [canvas, idle] = [this.renderer.domElement, (): void => {}];
    this.lighting = new Lighting({ canvas, rig: new CameraRig(canvas, idle), model: this.view, redraw: idle, rebuild: idle });
    this.scene.add(this.view.group, this.prop.group, this.lighting.group, this.lighting.aids);
  }

  async open(model: Model, images: Readonly<Record<string, Pixels>> = {}): Promise<void> {
    const bounds = boundsOf(model);
    [this.model, this.extent, this.floor, this.textures] = [model, sphereAround(bounds), bounds?.min[1] ?? 0, new Map()];
    useDocument.setState({ model });
    for (const [path, pixels] of Object.entries(images)) {
      const image = new ImageData(new Uint8ClampedArray(pixels.data), pixels.width, pixels.height);
      const bitmap = await createImageBitmap(image, { premultiplyAlpha: 'none' });
      this.textures.set(path, { status: 'ready', bitmap, alpha: alphaKind(pixels) });
    }
  }

  /** What the viewport does when a setting changes. */
  arrange(take: Take): void {
    const { look = 'classic', settings, parts = {}, materials = {}, size: [width, height] = [128, 128], halfHeight } = take;
    useOptions.setState({ settings: { ...settings, lights: { handles: false, ...settings?.lights } } });
    useDrawing.setState({
      parts: new Map(Object.entries(parts).map(([id, part]) => [Number(id), part])),
      materials: new Map(Object.entries(materials).map(([id, own]) => [Number(id), { ...USUAL_MATERIAL, ...own }])),
    });
    select(...(take.selected ? [take.selected] : []));
    const none = new Set<Id>();
    const style = { look: lookById(look), textures: this.textures, selected: none, hidden: none };
    const whole = { ...style, backFaces: false, wireframe: false, picksElements: false };
    for (const shown of [this.view, this.lighting]) shown.show(this.model, whole);
    this.prop.show(whole);
    this.moveProp(take);

    const { center, radius } = this.extent;
    const eye = take.eye ? new Vector3(...take.eye) : new Vector3(0.55, 0.36, 1).setLength(radius * 3).add(center);
    const [aspect, near, far] = [width / height, radius / 20, eye.distanceTo(center) + radius * 40];
    this.camera = halfHeight
      ? new OrthographicCamera(-halfHeight * aspect, halfHeight * aspect, halfHeight, -halfHeight, near, far)
      : new PerspectiveCamera(35, aspect, near, far);
    if (take.isTile) this.camera.setViewOffset(width * 2, height * 2, width, 0, width, height);
    this.aim(this.camera, eye, take);
    const canvas = this.renderer.domElement;
    if (canvas.width !== width || canvas.height !== height) this.renderer.setSize(width, height);
  }

  /** What it does for each picture. */
  draw({ phase, seconds = 0 }: Take): void {
    const { renderer, scene, camera, extent, floor, lighting, model } = this;
    const { width, height } = renderer.domElement;
    this.view.pose(phase === undefined ? [] : layersAt(mixOf([{ clip: model.clips[0], weight: 1 }]), phase));
    const frame: Frame = { renderer, scene, camera, aids: new Group(), extent, floor, width, height, seconds, elapsed: 0 };
    lighting.update(frame);
    const effects = activeEffects();
    if (effects.length) this.chain.show({ ...frame, target: extent.center, focus: undefined, light: undefined }, effects);
    else this.drawView(frame);
  }

  /** Premultiplied, with the bottom row first. */
  shoot(take: Take): Pixels {
    const { renderer } = this;
    this.arrange(take);
    this.draw(take);
    const { width, height } = renderer.domElement;
    const data = new Uint8Array(width * height * 4);
    if (take.mirrorEye) {
      const target = new WebGLRenderTarget(width, height, { samples: 4 });
      renderer.setRenderTarget(target);
      renderer.render(this.scene, this.aim(this.camera.clone(), new Vector3(...take.mirrorEye), take));
      renderer.setRenderTarget(null);
      renderer.readRenderTargetPixels(target, 0, 0, width, height, data);
      target.dispose();
    } else {
      const gl = renderer.getContext();
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
    }
    return { width, height, data };
  }

  private drawView(frame: Frame): void {
    this.lighting.prepare(frame);
    this.renderer.render(this.scene, frame.camera);
  }

  private aim(camera: Frame['camera'], eye: Vector3, { target }: Take): Frame['camera'] {
    camera.position.copy(eye);
    camera.lookAt(target ? new Vector3(...target) : this.extent.center);
    camera.updateMatrixWorld();
    return camera;
  }

  private moveProp({ prop, propShift = [0, 0, 0] }: Take): void {
    const { geometry, group } = this.prop;
    group.visible = !!prop;
    group.position.set(...propShift);
    if (!prop) return;
    if (geometry.attributes.position?.array.length !== prop.length) {
      geometry.dispose();
      geometry.deleteAttribute('normal').setAttribute('position', new BufferAttribute(new Float32Array(prop.length), 3));
    }
    geometry.attributes.position.array.set(prop);
    geometry.attributes.position.needsUpdate = true;
    geometry.computeVertexNormals();
  }
}
