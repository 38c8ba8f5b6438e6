import { DEFAULT_MATERIAL, type Material, type Placement, type TextureMap } from '../../model/material';
import { nearlyEqual, type Vector } from '../../model/matrix';
import { byId, type Id } from '../../model/model';
import type { AseTag } from '../../model/native';
import { childOf, childrenOf, kept, numberIn, numbersOf, Patch, slotTag, tag, textOf, textTag, vectorIn } from './tags';

/** MATERIAL_SHINE is 3ds Max's glossiness over 100, and the power is about that glossiness. */
const POWER_AT_FULL_SHINE = 100;
const BLACK: Vector = [0, 0, 0];
const MOST_EMPTY_SLOTS = 1000;

const slotOf = (map: AseTag): string => map.name.slice('MAP_'.length).toLowerCase();
const isMap = (child: AseTag): boolean => child.name.startsWith('MAP_') && !!child.children;

/** The block that names a bitmap: the map itself, or the first inside a Mix or Composite map. */
function bitmapBlock(map: AseTag): AseTag | undefined {
  return childOf(map, 'BITMAP') ? map : map.children?.filter(isMap).map(bitmapBlock).find(Boolean);
}

function readPlacement(map: AseTag): Placement | undefined {
  const offset = [numberIn(map, 'UVW_U_OFFSET', 0), numberIn(map, 'UVW_V_OFFSET', 0)] as const;
  // Some exporters write a tiling of 0 where they mean none.
  const tiling = [numberIn(map, 'UVW_U_TILING', 1) || 1, numberIn(map, 'UVW_V_TILING', 1) || 1] as const;
  const angle = numberIn(map, 'UVW_ANGLE', 0);
  return nearlyEqual([...offset, ...tiling, angle], [0, 0, 1, 1, 0]) ? undefined : { offset, tiling, angle };
}

function readMaps(material: AseTag): TextureMap[] {
  const maps = new Map<string, TextureMap>();
  for (const map of material.children?.filter(isMap) ?? []) {
    const bitmap = bitmapBlock(map);
    const slot = slotOf(map);
    if (bitmap && !maps.has(slot))
      maps.set(slot, { slot, path: textOf(childOf(bitmap, 'BITMAP')), placement: readPlacement(bitmap) });
  }
  return [...maps.values()];
}

/** Puts blocks at the places that their numbers give, where those are usable, and else in file order. */
export function inNumberedPlaces(blocks: readonly AseTag[]): (AseTag | undefined)[] {
  const numbers = blocks.map((each) => numbersOf(each)[0]);
  const usable =
    new Set(numbers).size === blocks.length &&
    numbers.every((at) => Number.isInteger(at) && at >= 0 && at < blocks.length + MOST_EMPTY_SLOTS);
  if (!usable) return [...blocks];
  const placed: AseTag[] = [];
  for (const [which, at] of numbers.entries()) placed[at] = blocks[which];
  return Array.from(placed);
}

/** Adds a material and its sub-materials to `materials`. An empty slot gets a grey one. */
export function readMaterial(source: AseTag | undefined, materials: Material[], nextId: () => Id): Id {
  const id = nextId();
  const place = materials.push({ ...DEFAULT_MATERIAL, id, specularLevel: 1 }) - 1;
  if (!source) return id;
  const subs = inNumberedPlaces(childrenOf(source, 'SUBMATERIAL'));
  const subMaterials = subs.map((sub) => readMaterial(sub, materials, nextId));
  const idOf = new Map(subs.map((sub, at) => [sub, subMaterials[at]]));
  const glow = numberIn(source, 'MATERIAL_SELFILLUM', 0);
  materials[place] = {
    id,
    name: textOf(childOf(source, 'MATERIAL_NAME')),
    diffuse: vectorIn(source, 'MATERIAL_DIFFUSE') ?? DEFAULT_MATERIAL.diffuse,
    alpha: 1 - numberIn(source, 'MATERIAL_TRANSPARENCY', 0),
    ambient: vectorIn(source, 'MATERIAL_AMBIENT'),
    specular: vectorIn(source, 'MATERIAL_SPECULAR') ?? BLACK,
    specularLevel: numberIn(source, 'MATERIAL_SHINESTRENGTH', 0),
    power: numberIn(source, 'MATERIAL_SHINE', 0) * POWER_AT_FULL_SHINE,
    emissive: [glow, glow, glow],
    maps: readMaps(source),
    subMaterials: subs.length ? subMaterials : undefined,
    ase: kept({
      ...source,
      children: source.children?.map((child) =>
        idOf.has(child) ? { ...slotTag(idOf.get(child) as Id), name: child.name } : child,
      ),
    }),
  };
  return id;
}

/** The material that each MESH_MTLID picks. A group within a group is indexed by the same number. */
export function slotsOf(id: Id, materials: readonly Material[]): Id[] {
  const leafAt = (each: Id, slot: number): Id => {
    const subs = byId(materials).get(each)?.subMaterials;
    return subs?.length ? leafAt(subs[slot % subs.length], slot) : each;
  };
  return (byId(materials).get(id)?.subMaterials ?? [id]).map(leafAt);
}

export function materialTag(
  material: Material,
  name: 'MATERIAL' | 'SUBMATERIAL',
  index: number,
  materials: readonly Material[],
): AseTag {
  const { subMaterials, maps } = material;
  const patch = new Patch(material.ase)
    .text('MATERIAL_NAME', material.name)
    .whenNew(textTag('MATERIAL_CLASS', subMaterials ? 'Multi/Sub-Object' : 'Standard'));
  if (material.ambient || !material.ase) patch.floats('MATERIAL_AMBIENT', material.ambient ?? material.diffuse);
  patch
    .floats('MATERIAL_DIFFUSE', material.diffuse, DEFAULT_MATERIAL.diffuse)
    .floats('MATERIAL_SPECULAR', material.specular, BLACK)
    .floats('MATERIAL_SHINE', [material.power / POWER_AT_FULL_SHINE], [0])
    .floats('MATERIAL_SHINESTRENGTH', [material.specularLevel ?? 1], [0])
    .floats('MATERIAL_TRANSPARENCY', [1 - material.alpha], [0])
    .whenNew(tag('MATERIAL_WIRESIZE', '1.0000'));
  if (!subMaterials) {
    patch
      .whenNew(tag('MATERIAL_SHADING', 'Blinn'), tag('MATERIAL_XP_FALLOFF', '0.0000'))
      .floats('MATERIAL_SELFILLUM', [Math.max(...material.emissive)], [0])
      .whenNew(tag('MATERIAL_FALLOFF', 'In'), tag('MATERIAL_XP_TYPE', 'Filter'));
  }
  for (const { slot } of material.ase ? readMaps(material.ase) : []) patch.remove(`MAP_${slot.toUpperCase()}`);
  for (const map of maps) patch.set(mapTag(map, childOf(material.ase, `MAP_${map.slot.toUpperCase()}`)));
  if (subMaterials) {
    patch.set(tag('NUMSUBMTLS', subMaterials.length));
    for (const [at, id] of subMaterials.entries())
      patch.set({ ...materialTag(byId(materials).get(id) as Material, 'SUBMATERIAL', at, materials), slot: id });
  }
  return patch.block(name, index);
}

function mapTag({ slot, path, placement }: TextureMap, old: AseTag | undefined): AseTag {
  const bitmap = old && bitmapBlock(old);
  const patch = new Patch(bitmap)
    .whenNew(textTag('MAP_NAME', slot), textTag('MAP_CLASS', 'Bitmap'), tag('MAP_SUBNO', 1), tag('MAP_AMOUNT', '1.0000'))
    .set(textTag('BITMAP', path))
    .whenNew(tag('MAP_TYPE', 'Screen'));
  if (!bitmap || JSON.stringify(readPlacement(bitmap)) !== JSON.stringify(placement)) {
    const { offset, tiling, angle } = placement ?? { offset: [0, 0], tiling: [1, 1], angle: 0 };
    patch.floats('UVW_U_OFFSET', [offset[0]]).floats('UVW_V_OFFSET', [offset[1]]);
    patch.floats('UVW_U_TILING', [tiling[0]]).floats('UVW_V_TILING', [tiling[1]]).floats('UVW_ANGLE', [angle]);
  }
  const written = patch.whenNew(tag('BITMAP_FILTER', 'Pyramidal')).block(bitmap?.name ?? `MAP_${slot.toUpperCase()}`);
  const swap = (each: AseTag): AseTag => (each === bitmap ? written : { ...each, children: each.children?.map(swap) });
  return old && bitmap ? swap(old) : written;
}
