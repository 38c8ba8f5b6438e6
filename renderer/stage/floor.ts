import { Mesh, PlaneGeometry, ShaderMaterial } from 'three';
import { GLSL_TOOLS } from '../viewport/glsl';
import type { Part } from './scene';

/** Tiles half a unit wide, which fade into the background. Moving it moves only the part that shows. */
export class Floor implements Part {
  readonly group = new Mesh(
    new PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
    new ShaderMaterial({
      vertexShader: /* glsl */ `
        varying vec2 vPlace, vWorld;
        void main() {
          vPlace = position.xz;
          vWorld = (modelMatrix * vec4(position, 1.0)).xz;
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        }`,
      fragmentShader: /* glsl */ `
        varying vec2 vPlace, vWorld;
        ${GLSL_TOOLS}
        void main() {
          float strength = 1.0 - smoothstep(0.15, 1.0, length(vPlace));
          float tile = chequer(vWorld, fwidth(vWorld));
          if (strength <= 0.0) discard;
          gl_FragColor = vec4(mix(vec3(0.47, 0.52, 0.6), vec3(0.64, 0.68, 0.75), tile), 0.42 * strength);
        }`,
      transparent: true,
    }),
  );

  constructor(radius: number) {
    this.group.scale.setScalar(radius);
    // A little lower, so that it does not fight with what lies on it.
    this.group.position.y = -0.003;
    this.group.renderOrder = -3;
  }

  dispose(): void {
    this.group.geometry.dispose();
    this.group.material.dispose();
  }
}
