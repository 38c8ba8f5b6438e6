import { Color, InstancedMesh, type IUniform, PlaneGeometry, ShaderMaterial } from 'three';

const ACROSS = 40;

interface Spheres {
  readonly mesh: InstancedMesh;
  /** `reach` is the radius of a sphere in full light. */
  fit(reach: number, colour: string): void;
  dispose(): void;
}

/** The inner points of the lit side, each in the outline of the sphere that it reaches. They are read from the light's picture. */
export function innerSpheres(litMap: Readonly<Record<string, IUniform>>): Spheres {
  const own = { reach: { value: 1 }, colour: { value: new Color() } };
  const material = new ShaderMaterial({
    uniforms: { ...litMap, ...own },
    vertexShader: /* glsl */ `
      uniform sampler2D litMap;
      uniform mat4 toLitMap;
      uniform float litWidth, reach;
      varying vec2 vAside;
      varying float vStrength;
      void main() {
        vec2 cell = vec2(gl_InstanceID % ${ACROSS}, gl_InstanceID / ${ACROSS}) - ${ACROSS / 2}.0;
        vec2 at = 0.5 + cell * max(reach / litWidth * 0.55, 1.0 / ${ACROSS}.0);
        vec4 lit = texelFetch(litMap, ivec2(clamp(at, 0.0, 0.999) * vec2(textureSize(litMap, 0))), 0);
        vStrength = lit.y * float(at == clamp(at, 0.0, 1.0));
        vAside = position.xy * vStrength;
        vec4 inView = viewMatrix * inverse(toLitMap) * vec4(at, lit.x, 1.0);
        gl_Position = projectionMatrix * (inView + vec4(vAside * reach * 1.05, 0.0, 0.0));
      }`,
    fragmentShader: /* glsl */ `
      uniform vec3 colour;
      varying vec2 vAside;
      varying float vStrength;
      void main() {
        float away = length(vAside) * 1.05, pixel = length(fwidth(vAside)) * 0.8;
        float ring = 1.0 - smoothstep(0.0, pixel * 1.2, abs(away - vStrength));
        float dot = 1.0 - smoothstep(pixel * 2.0, pixel * 3.0, away);
        gl_FragColor = vec4(colour * (1.0 - dot * 0.6), max(ring * 0.6, dot));
      }`,
    transparent: true,
    depthTest: false,
  });
  const mesh = new InstancedMesh(new PlaneGeometry(2, 2), material, ACROSS * ACROSS);
  Object.assign(mesh, { frustumCulled: false, renderOrder: 2 });
  return {
    mesh,
    fit(reach, colour): void {
      own.reach.value = reach;
      own.colour.value.set(colour);
    },
    dispose(): void {
      for (const part of [mesh, mesh.geometry, material]) part.dispose();
    },
  };
}
