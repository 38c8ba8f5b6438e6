import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  LineBasicMaterial,
  LineSegments,
  Plane,
  Points,
  ShaderMaterial,
  Sphere,
  Vector3,
} from 'three';
import { showSide } from '../../state/layout';
import { type UserLight, useLights } from '../../state/lights';
import { changeValues, valuesOf } from '../../state/settings';
import type { CameraRig } from '../camera/camera-rig';
import { pixelOf, pixelsTo, rayThrough, screenOf } from '../input/screen';
import { WIRE_COLOUR, wiresOf } from './light-wires';
import { type PlacedLight, valuesAt } from './placed-light';

const GRIP_PIXELS = 11;

export interface ShownLight {
  readonly light: PlacedLight;
  /** A light of the file has none, and is moved by its frame. */
  readonly user?: UserLight;
}

interface Handle {
  readonly user: UserLight;
  readonly holds: 'place' | 'aim';
  readonly point: Vector3;
}

const DISC = {
  vertexShader: /* glsl */ `
    attribute vec4 look;
    varying vec3 vFill;
    void main() {
      vFill = look.rgb;
      gl_PointSize = look.a;
      gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    }`,
  fragmentShader: /* glsl */ `
    uniform vec3 rim;
    varying vec3 vFill;
    void main() {
      float away = length(gl_PointCoord - 0.5) * 2.0;
      gl_FragColor = vec4(mix(vFill, rim, smoothstep(0.58, 0.7, away)), 1.0 - smoothstep(0.88, 1.0, away));
    }`,
};

/** Each light's wires, and a disc by which the user's own are dragged across the view. */
export class LightHandles {
  readonly group = new Group();
  private readonly wires = new LineSegments(new BufferGeometry(), new LineBasicMaterial({ color: WIRE_COLOUR }));
  private readonly discs = new Points(
    new BufferGeometry(),
    new ShaderMaterial({ ...DISC, uniforms: { rim: { value: new Color(WIRE_COLOUR) } }, transparent: true, depthTest: false }),
  );
  private readonly listeners = new AbortController();
  private readonly extent = new Sphere();
  private handles: Handle[] = [];
  private dragged: Handle | undefined;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly rig: CameraRig,
  ) {
    this.group.add(this.wires, this.discs);
    for (const object of this.group.children) Object.assign(object, { frustumCulled: false, renderOrder: 3 });
    const options = { signal: this.listeners.signal, capture: true };
    canvas.addEventListener('pointerdown', (event) => this.press(event), options);
    canvas.addEventListener('pointermove', (event) => this.move(event), options);
    canvas.addEventListener('lostpointercapture', () => this.letGo(), options);
  }

  get isDragging(): boolean {
    return !!this.dragged;
  }

  show(lights: readonly ShownLight[], extent: Sphere): void {
    if (!lights.length && !this.group.visible) return;
    this.group.visible = lights.length > 0;
    this.extent.copy(extent);
    this.handles = lights.flatMap(({ light, user }) =>
      (light.kind === 'spot' ? (['place', 'aim'] as const) : (['place'] as const)).flatMap((holds) =>
        user ? { user, holds, point: light[holds].clone() } : [],
      ),
    );
    const looks = this.handles.flatMap(({ user, holds }) => [
      ...new Color(valuesOf(user).colour),
      (holds === 'aim' ? 11 : user === useLights.getState().light ? 19 : 15) * devicePixelRatio,
    ]);
    for (const { geometry } of [this.wires, this.discs]) geometry.dispose();
    this.wires.geometry = new BufferGeometry().setFromPoints(lights.flatMap(({ light }) => wiresOf(light, extent.radius)));
    this.discs.geometry = new BufferGeometry()
      .setFromPoints(this.handles.map(({ point }) => point))
      .setAttribute('look', new BufferAttribute(new Float32Array(looks), 4));
  }

  dispose(): void {
    this.listeners.abort();
    for (const { geometry, material } of [this.wires, this.discs]) for (const part of [geometry, material]) part.dispose();
  }

  private handleAt(event: PointerEvent): Handle | undefined {
    const { canvas, rig } = this;
    return this.handles.find(({ point }) => pixelsTo(point, screenOf(canvas, pixelOf(event)), rig.camera, canvas) <= GRIP_PIXELS);
  }

  private press(event: PointerEvent): void {
    const handle = event.button === 0 ? this.handleAt(event) : undefined;
    if (!handle) return;
    this.dragged = handle;
    this.rig.controls.enabled = false;
    this.canvas.setPointerCapture(event.pointerId);
    useLights.setState({ light: handle.user, group: valuesOf(handle.user).group });
  }

  private move(event: PointerEvent): void {
    const { dragged, extent, canvas } = this;
    if (!dragged) {
      canvas.classList.toggle('over-light', !event.buttons && !!this.handleAt(event));
      return;
    }
    const ray = rayThrough(screenOf(canvas, pixelOf(event)), this.rig.camera);
    const across = new Plane().setFromNormalAndCoplanarPoint(this.rig.direction(), dragged.point);
    const point = ray.intersectPlane(across, new Vector3());
    if (!point) return;
    const [aimX, aimY, aimZ] = point.clone().sub(extent.center).divideScalar(extent.radius);
    const values = Object.entries(dragged.holds === 'aim' ? { aimX, aimY, aimZ } : valuesAt(point, extent));
    changeValues(dragged.user, Object.fromEntries(values.map(([name, value]) => [name, Number(value.toFixed(2))])));
  }

  private letGo(): void {
    if (!this.dragged) return;
    this.dragged = undefined;
    this.rig.controls.enabled = true;
    showSide('look');
  }
}
