import {
  BackSide,
  DoubleSide,
  FrontSide,
  type IUniform,
  LinearMipmapLinearFilter,
  Matrix3,
  RepeatWrapping,
  ShaderMaterial,
  Texture,
} from 'three';
import { appearance } from '../../shared/model/appearance';
import type { Material } from '../../shared/model/material';
import { extensionOf } from '../../shared/model/texture-path';
import type { TextureState } from '../state/textures';
import type { Look } from './looks/look';
import { Pool } from './pool';
import { FLAT_FRAGMENT_SHADER, fragmentShader, VERTEX_SHADER } from './shaders';

export type SkinUniforms = Readonly<Record<'weights' | 'palette', IUniform>>;

/** What about a mesh changes how its material is drawn. */
export interface Variant {
  readonly colours: 'none' | 'opaque' | 'translucent';
  readonly mirrored: boolean;
  readonly skin?: SkinUniforms;
}

export interface Style {
  readonly look: Look;
  readonly backFaces: boolean;
  readonly textures: ReadonlyMap<string, TextureState>;
}

/** Solid parts are drawn first, and write depth, so that a texture with soft edges does not show through itself. */
export type Pass = 'solid' | 'translucent';

const NEARLY_SOLID = 0.95;

const serials = new WeakMap<object, number>();
let lastSerial = 0;

/** A number for an object's identity, for use in a key. */
export function serialOf(value: object | undefined): number {
  if (value && !serials.has(value)) serials.set(value, ++lastSerial);
  return value ? (serials.get(value) as number) : 0;
}

export class Materials {
  private readonly materials = new Pool<string, ShaderMaterial>();
  private readonly textures = new Pool<ImageBitmap, Texture>();

  sweep(): void {
    this.materials.sweep();
    this.textures.sweep();
  }

  dispose(): void {
    this.materials.dispose();
    this.textures.dispose();
  }

  /** Nothing where the material has no part in that pass. */
  surface(source: Material, pass: Pass, variant: Variant, { look, backFaces, textures }: Style): ShaderMaterial | undefined {
    const values = appearance(source);
    const [map, sphereMap, opacityMap] = [values.texture, values.sphereMap, values.opacityMap].map((path) => {
      const state = textures.get(path ?? '');
      return state?.status === 'ready'
        ? { alpha: state.alpha, texture: this.textures.get(state.bitmap, () => textureOf(state.bitmap)) }
        : undefined;
    });
    const kind =
      variant.colours === 'translucent' || opacityMap?.alpha === 'opaque' ? 'blend' : ((opacityMap ?? map)?.alpha ?? 'opaque');
    const isSeeThrough = values.alpha < 1;
    if (pass === 'solid' ? isSeeThrough : !isSeeThrough && kind !== 'blend') return undefined;
    const alphaRange =
      pass === 'translucent' ? [1 / 255, isSeeThrough ? 2 : NEARLY_SOLID] : [kind === 'mask' ? 0.5 : NEARLY_SOLID, 2];

    const identities = [source, variant.skin, map?.texture, sphereMap?.texture, opacityMap?.texture].map(serialOf);
    return this.materials.get([pass, look.id, backFaces, variant.colours, variant.mirrored, ...identities].join(), () => {
      const [a, b, c, d, e, f] = values.uvMatrix ?? [1, 0, 0, 1, 0, 0];
      const { diffuse, ambient, specular, alpha, power } = values;
      // The glow was meant to be multiplied by the texture. Without that, it would only hide the shape.
      const emissive = values.texture && !map ? [0, 0, 0] : values.emissive;
      const uniforms = {
        diffuse,
        ambient,
        specular,
        emissive,
        alpha,
        power,
        alphaRange,
        uvMatrix: new Matrix3(a, c, e, b, d, f, 0, 0, 1),
      };
      const samplers = { map: map?.texture, sphereMap: sphereMap?.texture, opacityMap: opacityMap?.texture };
      return new ShaderMaterial({
        vertexShader: VERTEX_SHADER,
        fragmentShader: fragmentShader(look),
        uniforms: {
          ...Object.fromEntries(Object.entries({ ...uniforms, ...samplers }).map(([name, value]) => [name, { value }])),
          ...variant.skin,
        },
        defines: {
          SKINNED: !!variant.skin,
          VERTEX_COLOURS: variant.colours !== 'none',
          MIRRORED: String(variant.mirrored),
          MAP: !!map,
          OPACITY_CHANNEL: !!opacityMap && (opacityMap.alpha === 'opaque' ? 'g' : 'a'),
          SPHERE_OPERATOR: !!sphereMap && (extensionOf(values.sphereMap ?? '') === 'spa' ? '+' : '*'),
          ALPHA_TEST: isSeeThrough || kind !== 'opaque',
        },
        // three turns faces over under a mirroring matrix, and Direct3D does not.
        side: backFaces ? DoubleSide : variant.mirrored ? BackSide : FrontSide,
        transparent: pass === 'translucent',
        depthWrite: pass === 'solid',
        // Set back a little, so that lines drawn on the surface show.
        polygonOffset: true,
        polygonOffsetFactor: 1,
        polygonOffsetUnits: 1,
      });
    });
  }

  /** One colour over a surface or along its edges. */
  flat(colour: readonly number[], wireframe: boolean, skin: SkinUniforms | undefined): ShaderMaterial {
    return this.materials.get(
      [colour, wireframe, serialOf(skin)].join(),
      () =>
        new ShaderMaterial({
          vertexShader: VERTEX_SHADER,
          fragmentShader: FLAT_FRAGMENT_SHADER,
          uniforms: { flatColour: { value: colour }, ...skin },
          defines: { SKINNED: !!skin },
          side: DoubleSide,
          transparent: true,
          depthWrite: false,
          wireframe,
        }),
    );
  }
}

function textureOf(bitmap: ImageBitmap): Texture {
  const texture = new Texture(bitmap, undefined, RepeatWrapping, RepeatWrapping, undefined, LinearMipmapLinearFilter);
  texture.flipY = false;
  texture.anisotropy = 8;
  texture.needsUpdate = true;
  return texture;
}
