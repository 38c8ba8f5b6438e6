import {
  BufferAttribute,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  DodecahedronGeometry,
  Group,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { DEFAULT_MATERIAL } from '../../../shared/model/material';
import type { ModelStyle } from '../../viewport/model-view';
import { PropView } from '../../viewport/prop-view';
import { Random } from '../random';
import type { Part } from '../scene';
import { BLENDINGS } from '../sprites/blending';

const STONES = 11;
const LOGS = 5;

function painted(geometry: BufferGeometry, { r, g, b }: Color): BufferGeometry {
  const colours = new Float32Array(geometry.attributes.position.count * 4).map((_, at) => [r, g, b, 1][at % 4]);
  return geometry.setAttribute('colour', new BufferAttribute(colours, 4));
}

function hearthGeometry(): BufferGeometry {
  const random = new Random(3);
  const stones = Array.from({ length: STONES }, (_, at) => {
    const stone = new DodecahedronGeometry(random.between(0.056, 0.072)).rotateX(random.between(0, 3)).scale(0.9, 0.68, 1.1);
    stone.translate(0.235, 0.022, 0).rotateY((at / STONES) * 2 * Math.PI);
    return painted(stone, new Color().setHSL(0.08, 0.07, random.between(0.4, 0.56)));
  });
  const logs = Array.from({ length: LOGS }, (_, at) => {
    const log = new CylinderGeometry(0.02, 0.027, 0.24, 7).toNonIndexed().rotateZ(random.between(0.95, 1.1));
    log.translate(0.085, 0.075, 0.02).rotateY((at / LOGS) * 2 * Math.PI + 0.5);
    return painted(log, new Color().setHSL(0.06, 0.45, random.between(0.17, 0.25)));
  });
  return mergeGeometries([...stones, ...logs]);
}

/** Logs in a ring of stones, and the fire's light on the floor. */
export class Campfire implements Part {
  readonly group = new Group();
  /** Of the light, from 0 to 1. */
  readonly brightness = { value: 0 };
  private readonly hearth = new PropView(hearthGeometry(), DEFAULT_MATERIAL);
  private readonly light = new Mesh(
    new PlaneGeometry(3, 3).rotateX(-Math.PI / 2),
    new ShaderMaterial({
      ...BLENDINGS.normal,
      uniforms: { brightness: this.brightness },
      vertexShader: /* glsl */ `
        varying vec2 vPlace;
        void main() {
          vPlace = position.xz;
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        }`,
      fragmentShader: /* glsl */ `
        varying vec2 vPlace;
        uniform float brightness;
        void main() {
          float away = length(vPlace);
          float light = brightness * (1.0 - smoothstep(0.3, 1.5, away)) / (1.0 + 7.0 * away * away);
          float ash = 0.85 * (1.0 - smoothstep(0.18, 0.3, away));
          gl_FragColor = vec4(vec3(1.0, 0.46, 0.12) * light * (1.0 - 0.6 * ash), max(ash, light * 0.6));
        }`,
    }),
  );

  constructor() {
    this.light.renderOrder = -2.5;
    this.group.add(this.hearth.group, this.light);
  }

  show(style: ModelStyle): void {
    this.hearth.show(style);
  }

  dispose(): void {
    for (const each of [this.hearth, this.hearth.geometry, this.light.geometry, this.light.material]) each.dispose();
  }
}
