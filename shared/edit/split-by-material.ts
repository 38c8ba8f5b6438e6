import { facesBySlot, selectFaces } from '../model/faces';
import type { Mesh } from '../model/mesh';
import type { Id } from '../model/model';
import { withoutUnusedVertices } from '../model/vertices';

/** One mesh for each material that has faces. The first keeps the mesh's id. */
export function splitMeshByMaterial(mesh: Mesh, nextId: () => Id): Mesh[] {
  const used = [...facesBySlot(mesh).entries()].filter(([, faces]) => faces.length > 0);
  return used.map(([slot, faces], at) => ({
    ...(used.length > 1 ? withoutUnusedVertices(selectFaces(mesh, faces)).mesh : mesh),
    id: at === 0 ? mesh.id : nextId(),
    name: at === 0 ? mesh.name : `${mesh.name}_${at + 1}`,
    materials: mesh.materials.slice(slot, slot + 1),
    faceMaterials: undefined,
  }));
}
