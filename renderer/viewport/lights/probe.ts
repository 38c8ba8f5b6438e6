import {
  type Camera,
  DoubleSide,
  type IUniform,
  Mesh,
  NoBlending,
  Scene,
  ShaderMaterial,
  type WebGLRenderer,
  type WebGLRenderTarget,
} from 'three';
import { drawInto } from '../gpu/draw-into';
import { Pool } from '../gpu/pool';
import { probeShader, vertexShader } from '../model/shaders';
import { SurfaceMaterial, type SurfaceMesh } from '../model/surface-mesh';

/** Draws the surfaces again with another fragment shader, as they are posed and with their cut-outs. */
export class Probe {
  private readonly scene = new Scene();
  private readonly twins = new WeakMap<SurfaceMesh, Mesh>();
  private readonly materials = new Pool<SurfaceMaterial, ShaderMaterial>();
  private readonly shaders: Pick<ShaderMaterial, 'vertexShader' | 'fragmentShader'>;

  /** `glsl` declares `vec4 probe(vec3 place, vec3 normal)`. */
  constructor(
    glsl: string,
    private readonly uniforms: Readonly<Record<string, IUniform>> = {},
  ) {
    this.shaders = { vertexShader: vertexShader(), fragmentShader: probeShader(glsl) };
    this.scene.matrixWorldAutoUpdate = false;
  }

  draw(renderer: WebGLRenderer, target: WebGLRenderTarget, surfaces: readonly SurfaceMesh[], camera: Camera): void {
    this.scene.children = surfaces.map((surface) => {
      const { geometry, matrixWorld, material } = surface;
      const twin = this.twins.get(surface) ?? new Mesh(geometry, []);
      this.twins.set(surface, twin);
      const twinned = Array.isArray(material) ? material.map((each) => this.twinOf(each)) : (this.twinOf(material) ?? []);
      return Object.assign(twin, { matrixWorld, material: twinned, frustumCulled: false });
    });
    drawInto(renderer, target, this.scene, camera);
    this.materials.sweep();
  }

  dispose(): void {
    this.materials.dispose();
  }

  private twinOf(source: unknown): ShaderMaterial | undefined {
    if (!(source instanceof SurfaceMaterial && source.blocksLight)) return undefined;
    return this.materials.get(
      source,
      () =>
        new ShaderMaterial({
          ...this.shaders,
          uniforms: { ...source.uniforms, ...this.uniforms },
          defines: source.defines,
          side: DoubleSide,
          blending: NoBlending,
          polygonOffset: true,
          polygonOffsetFactor: 2,
          polygonOffsetUnits: 2,
        }),
    );
  }
}
