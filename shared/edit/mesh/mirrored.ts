import { instancesOf, restWorlds } from '../../model/hierarchy';
import { determinant } from '../../model/matrix';
import type { Id, Model } from '../../model/model';
import { isSkinned, skinMatrices } from '../../model/skin';

/**
 * The meshes that are mirrored wherever they stand at rest. Exporters wind these backwards, so that
 * they face outwards in the world, and their normals are right when they point against their faces.
 */
export function mirroredMeshes(model: Model): Set<Id> {
  const [mirrored, plain] = [new Set<Id>(), new Set<Id>()];
  for (const { mesh, frame } of instancesOf(model)) {
    const joint = isSkinned(mesh) ? mesh.skin?.findIndex((bone) => bone.frame !== null && bone.vertices.length > 0) : -1;
    const matrix = skinMatrices(mesh, frame, restWorlds(model.frames)).at(joint ?? -1) ?? [];
    (determinant(matrix) < 0 ? mirrored : plain).add(mesh.id);
  }
  for (const id of plain) mirrored.delete(id);
  return mirrored;
}
