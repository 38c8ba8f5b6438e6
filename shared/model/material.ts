import type { Vector } from './matrix';
import type { Id } from './model';
import type { AseTag, XShell } from './native';

/** Colours are in gamma space, as Direct3D and 3ds Max used them. */
export interface Material {
  readonly id: Id;
  readonly name: string;
  readonly diffuse: Vector;
  readonly alpha: number;
  /** The exporter left every alpha at 0, and games drew the model opaque. */
  readonly alphaUnused?: boolean;
  readonly ambient?: Vector;
  readonly specular: Vector;
  readonly power: number;
  readonly emissive: Vector;
  readonly maps: readonly TextureMap[];
  /** The `.fx` file of a Direct3D effect. Its textures are among the maps, as `effect NAME`. */
  readonly effect?: string;
  /**
   * Set for 3ds Max materials, in which it scales the specular colour. There, too, emissive is a
   * share of the diffuse colour, and a texture replaces the diffuse colour instead of tinting it.
   */
  readonly specularLevel?: number;
  /** Makes this a Multi/Sub-Object material, which only groups others. */
  readonly subMaterials?: readonly Id[];
  readonly x?: XShell;
  readonly ase?: AseTag;
}

export interface TextureMap {
  /** `diffuse`, `opacity`, `bump` and so on. */
  readonly slot: string;
  readonly path: string;
  readonly placement?: Placement;
}

/** 3ds Max's texture placement: about the texture's centre, with V up. */
export interface Placement {
  readonly offset: readonly [number, number];
  readonly tiling: readonly [number, number];
  readonly angle: number;
}

export const DEFAULT_MATERIAL: Material = {
  id: 0,
  name: '',
  diffuse: [0.8, 0.8, 0.8],
  alpha: 1,
  specular: [0, 0, 0],
  power: 0,
  emissive: [0, 0, 0],
  maps: [],
};

export function mapIn(material: Material, slot: string): TextureMap | undefined {
  return material.maps.find((map) => map.slot === slot);
}

/** Sets a slot's path, keeping its placement. An empty path removes the map. */
export function withMap(material: Material, slot: string, path: string): Material {
  const maps = mapIn(material, slot) ? material.maps : [...material.maps, { slot, path }];
  return { ...material, maps: maps.flatMap((map) => (map.slot !== slot ? map : path ? { ...map, path } : [])) };
}
