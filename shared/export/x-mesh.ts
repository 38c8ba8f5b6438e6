import { packingFor } from '../formats/x/packed-attributes';
import { appearance } from '../model/appearance';
import type { Material } from '../model/material';
import { IDENTITY, invert, multiply } from '../model/matrix';
import { type Attribute, attributeOf, faceCount, type Mesh, slotOfFace } from '../model/mesh';
import { byId } from '../model/model';
import { faceOfCorners, withNormals } from '../model/normals';
import { transformVertices } from '../model/posed';
import { resized, uvsWithVDown } from '../model/surface';
import { compact, counting, firstEquals, gather, pick, splitVertices } from '../model/vertices';

/** A mesh as `.x` holds it: in its frame's space, with one UV and one colour for each vertex. */
export function asXMesh(whole: Mesh, materials: readonly Material[]): Mesh {
  const source = whole.x ? whole : withUsedSlots(whole);
  const { offset, skin } = source;
  const local = transformVertices(source.smoothing ? withNormals(source) : source, offset ?? IDENTITY);
  const attributes = local.attributes.flatMap((attribute) =>
    attribute.meaning === 'faceNormal' ? [] : asXAttribute(attribute, local, materials),
  );
  const bones = offset && skin?.map((bone) => ({ ...bone, offset: multiply(bone.offset, invert(offset)) }));
  const faceMaterials = source.materials.length || source.x ? source.faceMaterials : undefined;
  const mesh = { ...local, offset: undefined, attributes, skin: bones ?? skin, faceMaterials };
  return splitVertices(mesh, ({ meaning, packing }) => meaning !== 'normal' || !!packing).mesh;
}

/** Many nodes may share one Multi/Sub-Object material, and each would otherwise list all of it. */
function withUsedSlots(mesh: Mesh): Mesh {
  if (mesh.materials.length < 2) return mesh;
  const slots = counting(faceCount(mesh)).map((face) => slotOfFace(mesh, face));
  const used = [...new Set(slots)].sort((a, b) => a - b);
  const places = new Map(used.map((slot, place) => [slot, place]));
  return {
    ...mesh,
    materials: used.map((slot) => mesh.materials[slot]),
    faceMaterials: slots.map((slot) => places.get(slot) as number),
  };
}

function asXAttribute(attribute: Attribute, mesh: Mesh, materials: readonly Material[]): Attribute {
  const { meaning, set, width, values, indices, packing } = attribute;
  if (packing) return attribute;
  const count = values.length / width;
  if (meaning === 'normal' && indices && !mesh.x) {
    const { kept, indices: shared } = compact(pick(firstEquals(values, width), indices), count);
    return { ...attribute, values: gather(values, width, kept), indices: shared };
  }
  if (meaning === 'colour' && width !== 4) return { ...attribute, width: 4, values: resized(attribute, count, 4, 1) };
  if (meaning !== 'uv')
    return meaning === 'normal' || meaning === 'colour' ? attribute : { ...attribute, packing: packingFor(attribute) };
  const uvs =
    width === 2 && !attribute.vUp ? attribute : { ...attribute, width: 2, vUp: undefined, values: uvsWithVDown(attribute) };
  if (attribute === attributeOf(mesh, 'uv')) return placedUvs(uvs, mesh, materials);
  return mesh.x || set === 0 ? uvs : { ...uvs, packing: packingFor(uvs) };
}

/** `.x` has no texture placement, so it goes into the UVs. */
function placedUvs(uvs: Attribute, mesh: Mesh, materials: readonly Material[]): Attribute {
  const matrices = mesh.materials.map((id) => appearance(byId(materials).get(id) as Material).uvMatrix);
  if (!matrices.some(Boolean)) return uvs;
  const values = gather(uvs.values, 2, uvs.indices ?? mesh.corners);
  for (const [corner, face] of faceOfCorners(mesh).entries()) {
    const [a, b, c, d, e, f] = matrices[slotOfFace(mesh, face)] ?? [1, 0, 0, 1, 0, 0];
    const [u, v] = values.subarray(corner * 2);
    values.set([a * u + c * v + e, b * u + d * v + f], corner * 2);
  }
  return { ...uvs, values, indices: counting(mesh.corners.length) };
}
