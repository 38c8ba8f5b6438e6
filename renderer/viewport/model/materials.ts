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
import { appearance } from '../../../shared/model/appearance';
import type { Material } from '../../../shared/model/material';
import { extensionOf } from '../../../shared/model/texture-path';
import { type MaterialDrawing, type PartDrawing, USUAL_MATERIAL, USUAL_PART } from '../../state/drawing';
import type { TextureState } from '../../state/textures';
import { Pool } from '../gpu/pool';
import { lightInputsOf } from '../lights/light-inputs';
import type { Look } from '../looks/look';
import { settingsUniform } from '../looks/settings-uniform';
import { drawStateOf } from './draw-state';
import { FLAT_FRAGMENT_SHADER, fragmentShader, outlineShader, SCALE_UNIFORMS, vertexShader } from './shaders';
import { SurfaceMaterial } from './surface-mesh';

export type SkinUniforms = Readonly<Record<'weights' | 'palette', IUniform>>;

/** What about a mesh changes how its material is drawn. */
export interface Variant {
  readonly colours: 'none' | 'opaque' | 'translucent';
  readonly mirrored: boolean;
  readonly skin?: SkinUniforms;
  readonly part?: PartDrawing;
}

export interface Style {
  readonly look: Look;
  readonly backFaces: boolean;
  readonly textures: ReadonlyMap<string, TextureState>;
}

/** A material may have a part in each of these. */
export const PASSES = ['solid', 'translucent', 'outline'] as const;

const PLAIN_VERTEX_SHADER = vertexShader();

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

  /** One for each of `PASSES`, or nothing where the material has no part in it. */
  surface(source: Material, variant: Variant, style: Style, chosen = USUAL_MATERIAL): (ShaderMaterial | undefined)[] {
    const { look, backFaces, textures } = style;
    const { colours, mirrored, skin, part = USUAL_PART } = variant;
    const isBare = look.kind === 'bare';
    const drawing: MaterialDrawing = isBare
      ? { ...chosen, blend: 'normal', alphaTest: look.alphaTest ?? chosen.alphaTest }
      : chosen;
    const queue = isBare ? 'opaque' : part.queue;
    const values = appearance(source);
    const [map, sphereMap, opacityMap] = [values.texture, values.sphereMap, values.opacityMap].map((path) => {
      const state = textures.get(path ?? '');
      return state?.status === 'ready'
        ? { alpha: state.alpha, texture: this.textures.get(state.bitmap, () => textureOf(state.bitmap)) }
        : undefined;
    });
    const kind = colours === 'translucent' || opacityMap?.alpha === 'opaque' ? 'blend' : ((opacityMap ?? map)?.alpha ?? 'opaque');
    // Exporters leave the power at 0 where they mean no highlight.
    const light = lightInputsOf(look, part.group, values.power > 0);
    const identities = [source, skin, map?.texture, sphereMap?.texture, opacityMap?.texture].map(serialOf);
    const key = [look.id, backFaces, colours, mirrored, queue, drawing.alphaTest, drawing.blend, light.key, identities].join();

    return PASSES.map((pass) => {
      const isOutline = pass === 'outline';
      const draw =
        isOutline && !look.stroke ? undefined : drawStateOf(isOutline ? 'solid' : pass, queue, drawing, values.alpha, kind);
      if (!draw) return undefined;
      const material = this.materials.get(`${pass} ${key}`, () => {
        const [a, b, c, d, e, f] = values.uvMatrix ?? [1, 0, 0, 1, 0, 0];
        const { diffuse, ambient, specular, alpha, power } = values;
        const own = {
          ...{ diffuse, ambient, specular, alpha, power, alphaRange: draw.alphaRange, alphaReference: 0 },
          ...{ map: map?.texture, sphereMap: sphereMap?.texture, opacityMap: opacityMap?.texture },
          // The glow was meant to be multiplied by the texture. Without that, it would only hide the shape.
          emissive: values.texture && !map ? [0, 0, 0] : values.emissive,
          uvMatrix: new Matrix3(a, c, e, b, d, f, 0, 0, 1),
        };
        const made = new SurfaceMaterial({
          vertexShader: vertexShader(look),
          fragmentShader: isOutline ? outlineShader(look) : fragmentShader(look),
          uniforms: {
            ...Object.fromEntries(Object.entries(own).map(([name, value]) => [name, { value }])),
            ...{ ...skin, ...SCALE_UNIFORMS, ...light.uniforms, ...look.uniforms },
            settings: settingsUniform(look),
          },
          defines: {
            ...draw.defines,
            ...light.defines,
            OUTLINE: isOutline,
            BACK_FACES: isOutline && String(backFaces),
            SKINNED: !!skin,
            VERTEX_COLOURS: colours !== 'none',
            MIRRORED: String(mirrored),
            MAP: !!map,
            OPACITY_CHANNEL: !!opacityMap && (opacityMap.alpha === 'opaque' ? 'g' : 'a'),
            SPHERE_OPERATOR: !!sphereMap && !isBare && (extensionOf(values.sphereMap ?? '') === 'spa' ? '+' : '*'),
          },
          // three turns faces over under a mirroring matrix, and Direct3D does not.
          side: backFaces && !isOutline ? DoubleSide : mirrored !== isOutline ? BackSide : FrontSide,
          // Set back a little, so that lines drawn on the surface show.
          polygonOffset: true,
          polygonOffsetFactor: 1,
          polygonOffsetUnits: 1,
          ...draw.state,
          ...look.state,
        });
        made.blocksLight = draw.blocksLight && !isOutline;
        return made;
      });
      material.uniforms.alphaReference.value = drawing.reference;
      return material;
    });
  }

  /** One colour over a surface or along its edges. */
  flat(colour: readonly number[], wireframe: boolean, skin: SkinUniforms | undefined): ShaderMaterial {
    return this.materials.get(
      [colour, wireframe, serialOf(skin)].join(),
      () =>
        new ShaderMaterial({
          vertexShader: PLAIN_VERTEX_SHADER,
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
