import { Mesh, PlaneGeometry, ShaderMaterial, type Vector3 } from 'three';
import type { Part } from './scene';

/** A soft dark patch that sets something on the floor. */
export class ContactShadow implements Part {
  readonly group = new Mesh(
    new PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
    new ShaderMaterial({
      vertexShader: /* glsl */ `
        varying vec2 vPlace;
        void main() {
          vPlace = position.xz;
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        }`,
      fragmentShader: /* glsl */ `
        varying vec2 vPlace;
        void main() {
          gl_FragColor = vec4(0.02, 0.03, 0.07, 0.42 * pow(1.0 - smoothstep(0.0, 1.0, length(vPlace)), 1.3));
        }`,
      transparent: true,
      depthWrite: false,
    }),
  );

  /** Outstretched arms cast little, so it is never much wider than it is long. */
  constructor({ x, z }: Vector3) {
    this.group.scale.set(Math.max(0.2, Math.min(x, z * 1.5) * 0.8), 1, Math.max(0.2, z * 0.7));
    this.group.renderOrder = -2;
  }

  dispose(): void {
    this.group.geometry.dispose();
    this.group.material.dispose();
  }
}
