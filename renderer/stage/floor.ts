import { Mesh, PlaneGeometry, ShaderMaterial } from 'three';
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
        void main() {
          float strength = 1.0 - smoothstep(0.15, 1.0, length(vPlace));
          if (strength <= 0.0) discard;
          // A square wave averaged over the pixel, so that far tiles blend and do not shimmer.
          vec2 width = fwidth(vWorld) + 1e-5;
          vec2 wave = (abs(fract(vWorld - width / 2.0) - 0.5) - abs(fract(vWorld + width / 2.0) - 0.5)) / width;
          float tile = 0.5 + 0.5 * wave.x * wave.y;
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
