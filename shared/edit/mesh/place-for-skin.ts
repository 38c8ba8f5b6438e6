import { skinDialectIn } from '../../formats/ase/skins';
import { block } from '../../formats/ase/tags';
import type { Mesh } from '../../model/mesh';
import type { Frame } from '../../model/model';

/** `.ase` has no skins of its own, so one is written only where the mesh or its `holder` has some exporter's tag for it. */
export function withPlaceForSkin(mesh: Mesh, holder?: Frame): Mesh {
  const { ase, skin } = mesh;
  if (!ase || !skin || skinDialectIn(ase) || skinDialectIn(holder?.ase)) return mesh;
  return { ...mesh, ase: { ...ase, children: [...(ase.children ?? []), block('MESH_WEIGHTS', '', [])] } };
}
