import {
  BoxGeometry,
  Color,
  DepthTexture,
  EdgesGeometry,
  LessEqualCompare,
  LinearFilter,
  LineBasicMaterial,
  LineSegments,
  Matrix4,
  OrthographicCamera,
  PerspectiveCamera,
  RedFormat,
  type Texture,
  Vector3,
  WebGLRenderTarget,
} from 'three';
import { msg } from '../../../shared/language/translate';
import { type Adjustable, valuesOf } from '../../state/settings';
import type { Frame } from '../frame';
import { FloorSheet } from '../gpu/floor-sheet';
import type { Pass, Subject } from '../looks/look';
import { SHADOW_GLSL } from './light-glsl';
import { aimAlong, aimFrom } from './light-view';
import { WIRE_COLOUR } from './light-wires';
import { Probe } from './probe';

export const projectedShadow = {
  id: 'shadow.projected',
  label: msg('Projected'),
  parameters: {
    colour: { kind: 'colour', label: msg('Shadow colour'), initial: '#05070f' },
    strength: { kind: 'number', label: msg('Strength'), initial: 0.9, min: 0, max: 1 },
    softness: { kind: 'number', label: msg('Softness'), initial: 0.005, min: 0, max: 0.02, step: 0.001 },
    frustum: { kind: 'switch', label: msg('Show the frustum'), initial: false },
  },
} as const satisfies Adjustable;

export const SHADOW_UNIFORMS = {
  shadowMap: { value: null as Texture | null },
  toShadowMap: { value: new Matrix4() },
  towardsShadowLight: { value: new Vector3() },
  shadowColour: { value: new Color() },
  shadowStrength: { value: 0 },
  shadowBlur: { value: 0 },
  shadowLift: { value: 0 },
};

const MAP_SIZE = 2048;
/** In radii: how far the floor takes a long shadow. */
const FLOOR_REACH = 8;
const CLIP_TO_MAP = new Matrix4().makeScale(0.5, 0.5, 0.5).setPosition(0.5, 0.5, 0.5);

/** The model as the main light sees it, cast on every surface and on the ground. */
export class ProjectedShadow implements Pass {
  readonly object = new FloorSheet(
    SHADOW_UNIFORMS,
    SHADOW_GLSL,
    'vec4(shadowColour, shadowAt(vPlace) * shadowStrength * UNLIT_SHARE * (1.0 - smoothstep(0.4, 1.0, length(vOnSheet))))',
  );
  readonly aid = new LineSegments(new EdgesGeometry(new BoxGeometry(2, 2, 2)), new LineBasicMaterial({ color: WIRE_COLOUR }));
  private readonly target = new WebGLRenderTarget(MAP_SIZE, MAP_SIZE, {
    format: RedFormat,
    depthTexture: Object.assign(new DepthTexture(MAP_SIZE, MAP_SIZE), {
      compareFunction: LessEqualCompare,
      minFilter: LinearFilter,
      magFilter: LinearFilter,
    }),
  });
  private readonly probe = new Probe('vec4 probe(vec3 place, vec3 normal) { return vec4(1.0); }');
  private readonly parallel = new OrthographicCamera();
  private readonly spreading = new PerspectiveCamera();

  constructor() {
    Object.assign(this.aid, { matrixAutoUpdate: false, matrixWorldAutoUpdate: false, frustumCulled: false });
    SHADOW_UNIFORMS.shadowMap.value = this.target.depthTexture;
  }

  update({ renderer, floor }: Frame, { surfaces, bounds, size, light, isStaged }: Subject): void {
    const { colour, strength, softness, frustum } = valuesOf(projectedShadow);
    this.object.visible = !!light;
    this.aid.visible = !!light && frustum && surfaces.length > 0;
    if (!light) return;
    const camera = light.isNear ? this.spreading : this.parallel;
    if (light.isNear) aimFrom(this.spreading, light, bounds);
    else aimAlong(this.parallel, light.axis, bounds);
    this.probe.draw(renderer, this.target, surfaces, camera);

    const width = (2 * (light.isNear ? camera.position.distanceTo(bounds.center) : 1)) / camera.projectionMatrix.elements[0];
    const blur = softness * size + width / MAP_SIZE;
    const uniforms = SHADOW_UNIFORMS;
    uniforms.toShadowMap.value.copy(CLIP_TO_MAP).multiply(camera.projectionMatrix).multiply(camera.matrixWorldInverse);
    uniforms.towardsShadowLight.value.copy(light.seenFrom(bounds.center));
    uniforms.shadowColour.value.set(colour);
    uniforms.shadowStrength.value = strength;
    uniforms.shadowBlur.value = blur / width;
    uniforms.shadowLift.value = blur * 1.5;
    this.aid.matrixWorld.multiplyMatrices(camera.matrixWorld, camera.projectionMatrixInverse);
    this.object.lay(bounds.center, floor, bounds.radius * FLOOR_REACH, isStaged ? 'over' : 'under');
  }

  dispose(): void {
    for (const part of [this.object, this.aid.geometry, this.aid.material, this.target, this.probe]) part.dispose();
    SHADOW_UNIFORMS.shadowMap.value = null;
  }
}
