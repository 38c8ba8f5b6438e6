import { Color, LinearMipmapLinearFilter, OrthographicCamera, type Texture, WebGLRenderTarget } from 'three';
import { msg } from '../../../shared/language/translate';
import { type Adjustable, valuesOf } from '../../state/settings';
import type { Frame } from '../frame';
import { FloorSheet } from '../gpu/floor-sheet';
import { Painter } from '../gpu/painter';
import type { Pass, Subject } from '../looks/look';
import { Probe } from './probe';

export const floorShadow = {
  id: 'shadow.floor',
  label: msg('Soft floor'),
  parameters: {
    colour: { kind: 'colour', label: msg('Shadow colour'), initial: '#05070f' },
    strength: { kind: 'number', label: msg('Strength'), initial: 0.8, min: 0, max: 1 },
    blur: { kind: 'number', label: msg('Blur'), initial: 0.14, min: 0.01, max: 0.4, step: 0.01 },
  },
} as const satisfies Adjustable;

const SHARP_SIZE = 256;
const BLURRED_SIZE = { width: 128, height: 128 };
const TAPS_EACH_WAY = 6;

const BLUR = /* glsl */ `
  void main() {
    vec2 sum = vec2(0.0);
    for (float tap = -${TAPS_EACH_WAY}.0; tap <= ${TAPS_EACH_WAY}.0; tap++)
      sum += exp(-tap * tap * 0.09) * vec2(textureLod(source, vUv + stride * tap, level).a, 1.0);
    gl_FragColor = vec4(sum.x / sum.y);
  }`;

/** The model seen from the ground below it, fainter as it rises, and blurred. */
export class FloorShadow implements Pass {
  private readonly sharp = new WebGLRenderTarget(SHARP_SIZE, SHARP_SIZE, {
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
  });
  private readonly shown = { shadow: { value: null as Texture | null }, colour: { value: new Color() }, strength: { value: 0 } };
  readonly object = new FloorSheet(
    this.shown,
    'uniform sampler2D shadow; uniform vec3 colour; uniform float strength;',
    'vec4(colour, texture2D(shadow, vOnSheet * 0.5 + 0.5).a * strength)',
  );
  private readonly size = { value: 1 };
  private readonly probe = new Probe(
    'uniform float size; vec4 probe(vec3 place, vec3 normal) { return vec4(1.0 / (1.0 + vFromEye.y / size)); }',
    { size: this.size },
  );
  private readonly camera = new OrthographicCamera().rotateX(Math.PI / 2);
  private painter: Painter | undefined;

  update(frame: Frame, { surfaces, bounds: { center, radius }, size }: Subject): void {
    const { renderer, floor } = frame;
    const { colour, strength, blur } = valuesOf(floorShadow);
    const { camera, sharp } = this;
    // The margin is wider than the blur, so the edges stay clear and nothing is cut off or carried round.
    const reach = radius + blur * size * 1.3;
    // It starts just above the ground, so that a floor which the model has casts nothing.
    const near = size * 2e-3;
    Object.assign(camera, {
      left: -reach,
      right: reach,
      bottom: -reach,
      top: reach,
      near,
      far: Math.abs(center.y - floor) + reach,
    });
    camera.position.set(center.x, floor, center.z);
    camera.updateProjectionMatrix();
    this.size.value = size;
    this.probe.draw(renderer, sharp, surfaces, camera);

    this.painter ??= new Painter(renderer);
    const { painter } = this;
    const length = (blur * size) / (reach * 2 * TAPS_EACH_WAY);
    const level = Math.max(1, Math.log2(length * SHARP_SIZE));
    const blurred = (name: string, source: Texture, stride: number[]): Texture =>
      painter.paint(frame, { name, ...BLURRED_SIZE }, BLUR, { source, stride, level });
    this.shown.shadow.value = blurred('both ways', blurred('across', sharp.texture, [length, 0]), [0, length]);
    this.shown.colour.value.set(colour);
    this.shown.strength.value = strength;
    this.object.lay(center, floor, reach, 'over');
  }

  dispose(): void {
    for (const part of [this.object, this.sharp, this.probe, this.painter]) part?.dispose();
  }
}
