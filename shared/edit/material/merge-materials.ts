import { groupBy } from '../../model/hierarchy';
import type { Material } from '../../model/material';
import { type Mesh, slotOfFace } from '../../model/mesh';
import type { Id, Model } from '../../model/model';
import { mapSharing } from '../parts';
import { deleteParts } from '../scene/delete-parts';

/** All that a material says, its name apart. What the file held beyond the known values counts too. */
function contentOf({ id: _id, name: _name, x, ase, ...values }: Material): string {
  const kept = [
    x?.children?.filter((child) => child.kind !== 'comment'),
    ase?.children?.filter(({ name }) => name !== 'MATERIAL_NAME'),
  ];
  return JSON.stringify([values, kept.map((each) => (each?.length ? each : null))], (key, value) =>
    key === 'path' ? value.toLowerCase().replaceAll('\\', '/') : value,
  );
}

/** Makes one of each set of materials that differ only in name. */
export function mergeMaterials(model: Model): Model {
  const firsts = new Map<Id, Id>();
  for (const [first, ...others] of groupBy(
    model.materials.filter(({ subMaterials }) => !subMaterials),
    contentOf,
  ).values()) {
    for (const { id } of others) firsts.set(id, first.id);
  }
  const meshes = mapSharing(model.meshes, (mesh): Mesh => {
    const merged = mesh.materials.map((id) => firsts.get(id) ?? id);
    const materials = [...new Set(merged)];
    if (materials.length === merged.length && merged.every((id, at) => id === mesh.materials[at])) return mesh;
    const slots = merged.map((id) => materials.indexOf(id));
    return { ...mesh, materials, faceMaterials: mesh.faceMaterials?.map((_, face) => slots[slotOfFace(mesh, face)]) };
  });
  return meshes === model.meshes && firsts.size === 0 ? model : deleteParts({ ...model, meshes }, firsts.keys());
}
