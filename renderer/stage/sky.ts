import { Color, Mesh, PlaneGeometry, ShaderMaterial, Vector3 } from 'three';
import { useOptions } from '../state/options';
import { valuesOf } from '../state/settings';
import { backdrop } from './backdrop';
import { noiseTexture } from './noise';
import type { Part } from './scene';

/** `daylight` tints what the stage draws for itself, such as the pool. */
const SKIES = {
  day: {
    zenith: 0x4a90e2,
    horizon: 0xe4f0f8,
    glow: 0xfff6dc,
    cloud: 0xffffff,
    ground: 0xc3d0dc,
    daylight: 0xffffff,
    sunHeight: 0.9,
  },
  dusk: {
    zenith: 0x141d42,
    horizon: 0x5d5680,
    glow: 0xff9a52,
    cloud: 0x8a6c92,
    ground: 0x191d2b,
    daylight: 0xa497ab,
    sunHeight: 0.075,
  },
};

/** Declares `Sky.uniforms`, and `skyColour(direction)`. */
export const SKY_GLSL = /* glsl */ `
  uniform vec3 zenith, horizon, glow, cloud, ground, daylight, toSun;
  uniform sampler2D noise;
  vec3 skyColour(vec3 direction) {
    float height = max(direction.y, 0.0);
    float nearSun = max(dot(direction, toSun), 0.0);
    vec3 colour = mix(zenith, horizon, exp(-height * 5.0));
    colour = mix(colour, glow, min(1.0, 0.75 * pow(nearSun, 5.0) * exp(-abs(direction.y) * 7.0) + 0.6 * pow(nearSun, 90.0)));
    vec2 overhead = direction.xz / (height + 0.16);
    float cover = smoothstep(0.53, 0.72, texture2D(noise, overhead * 0.09).r * 0.75 + texture2D(noise, overhead * 0.31).g * 0.25);
    colour = mix(colour, mix(cloud, glow, pow(nearSun, 4.0)), 0.8 * cover * smoothstep(0.01, 0.12, height));
    colour += glow * smoothstep(0.9993, 0.9997, nearSun);
    return mix(colour, ground, 1.0 - exp(min(direction.y, 0.0) * 16.0));
  }`;

const systemIsDark = matchMedia('(prefers-color-scheme: dark)');

function isDarkTheme(): boolean {
  const { theme } = useOptions.getState().view;
  return theme === 'system' ? systemIsDark.matches : theme === 'dark';
}

/** Fills the picture behind everything else, and writes no depth. */
export class Sky implements Part {
  readonly uniforms = {
    zenith: { value: new Color() },
    horizon: { value: new Color() },
    glow: { value: new Color() },
    cloud: { value: new Color() },
    ground: { value: new Color() },
    daylight: { value: new Color() },
    toSun: { value: new Vector3() },
    noise: { value: noiseTexture() },
  };
  readonly group = new Mesh(
    new PlaneGeometry(2, 2),
    new ShaderMaterial({
      uniforms: this.uniforms,
      vertexShader: /* glsl */ `
        varying vec3 vDirection;
        void main() {
          // The projection's third row is left out, since a mirror bends it.
          vec2 slope = (position.xy + projectionMatrix[2].xy) / vec2(projectionMatrix[0].x, projectionMatrix[1].y);
          vDirection = vec3(slope, -1.0) * mat3(viewMatrix);
          gl_Position = vec4(position.xy, 1.0, 1.0);
        }`,
      fragmentShader: /* glsl */ `
        varying vec3 vDirection;
        ${SKY_GLSL}
        void main() {
          // Less than one level of grain keeps the gradient from banding.
          float grain = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584)))) - 0.5;
          gl_FragColor = vec4(skyColour(normalize(vDirection)) + grain / 255.0, 1.0);
        }`,
      depthWrite: false,
    }),
  );

  constructor() {
    this.group.frustumCulled = false;
    this.group.renderOrder = -10;
  }

  prepare(): void {
    const { sky } = valuesOf(backdrop);
    const { sunHeight, ...colours } = SKIES[sky === 'day' || sky === 'dusk' ? sky : isDarkTheme() ? 'dusk' : 'day'];
    for (const [name, colour] of Object.entries(colours)) this.uniforms[name as keyof typeof colours].value.set(colour);
    this.uniforms.toSun.value.set(-0.42, sunHeight, -0.9).normalize();
    this.group.visible = sky !== 'none';
  }

  dispose(): void {
    this.group.geometry.dispose();
    this.group.material.dispose();
    this.uniforms.noise.value.dispose();
  }
}
