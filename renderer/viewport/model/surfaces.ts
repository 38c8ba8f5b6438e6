import type { Mesh } from '../../../shared/model/mesh';
import { type Surface, surfaceOf } from '../../../shared/model/surface';

const known = new WeakMap<Float64Array, { mesh: Mesh; surface: Surface }>();
const SHAPE_FIELDS = ['corners', 'faceStarts', 'attributes', 'faceMaterials', 'smoothing'] as const;

export function rememberSurface(mesh: Mesh, surface: Surface): void {
  known.set(mesh.positions, { mesh, surface });
}

/** The same surface for as long as the mesh keeps its shape, whatever else about it changes. */
export function cachedSurface(mesh: Mesh): Surface {
  const entry = known.get(mesh.positions);
  if (
    entry &&
    entry.mesh.materials.length === mesh.materials.length &&
    SHAPE_FIELDS.every((field) => entry.mesh[field] === mesh[field])
  )
    return entry.surface;
  const surface = surfaceOf(mesh);
  rememberSurface(mesh, surface);
  return surface;
}
