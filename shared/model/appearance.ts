import { type Material, mapIn, type Placement } from './material';
import { mapVector, type Vector } from './matrix';
import type { Model } from './model';
import { isImagePath, splitSphereMap, type TextureNames } from './texture-path';

/** `u' = a·u + c·v + e` and `v' = b·u + d·v + f`, for coordinates with V down. */
export type UvMatrix = readonly [a: number, b: number, c: number, d: number, e: number, f: number];

/** A material in Direct3D's terms, whichever format it came from. */
export interface Appearance extends TextureNames {
  readonly diffuse: Vector;
  readonly alpha: number;
  readonly ambient: Vector;
  readonly specular: Vector;
  readonly power: number;
  readonly emissive: Vector;
  readonly opacityMap?: string;
  readonly uvMatrix?: UvMatrix;
}

const WHITE: Vector = [1, 1, 1];
/** What effects usually call their main texture. */
const EFFECT_DIFFUSE = /^effect .*(diffuse|albedo|colou?r|base|texture0)/i;

export function appearance(material: Material): Appearance {
  const { specularLevel, name } = material;
  const fromMax = specularLevel !== undefined;
  const map = mapIn(material, 'diffuse') ?? material.maps.find(({ slot }) => EFFECT_DIFFUSE.test(slot));
  // LightRay3D and some Quake tools put the path in the material's name alone.
  const names = splitSphereMap(map?.path || (fromMax && isImagePath(name) ? name : ''));
  const replaced = fromMax && names.texture !== undefined;
  const diffuse = replaced ? WHITE : material.diffuse;
  return {
    ...names,
    diffuse,
    alpha: material.alphaUnused ? 1 : material.alpha,
    ambient: replaced ? WHITE : (material.ambient ?? diffuse),
    specular: mapVector(material.specular, (value) => value * Math.min(1, specularLevel ?? 1)),
    power: material.power,
    emissive: fromMax ? mapVector(material.emissive, (share, axis) => share * diffuse[axis]) : material.emissive,
    opacityMap: mapIn(material, 'opacity')?.path || undefined,
    uvMatrix: map?.placement && uvMatrixOf(map.placement),
  };
}

function uvMatrixOf({ offset, tiling, angle }: Placement): UvMatrix {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [a, b, c, d] = [cos * tiling[0], sin * tiling[1], -sin * tiling[0], cos * tiling[1]];
  const [u, v] = [0.5 + offset[0], 0.5 - offset[1]];
  return [a, b, c, d, 0.5 - a * u - c * v, 0.5 - b * u - d * v];
}

/** The images that drawing the model needs. */
export function texturePaths(model: Model): string[] {
  const paths = model.materials.map(appearance).flatMap((look) => [look.texture, look.sphereMap, look.opacityMap]);
  return [...new Set(paths.filter((path) => path !== undefined))];
}
