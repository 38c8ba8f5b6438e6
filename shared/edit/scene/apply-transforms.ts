import { groupBy, hierarchyOf, instancesOf } from '../../model/hierarchy';
import { determinant, IDENTITY, isIdentity, type Matrix, multiply } from '../../model/matrix';
import { byId, type Id, idSource, type Model } from '../../model/model';
import { placeMeshes } from './place-meshes';
import { isSimilarity, premultiplyFrames } from './transform-track';

/**
 * Moves frames' matrices into their meshes and children, so that nothing moves in any pose. Bones,
 * lights, cameras and animated frames keep theirs. All frames are done if none is chosen.
 */
export function applyTransforms(model: Model, ids: readonly Id[]): Model {
  const { order, children } = hierarchyOf(model.frames);
  const chosen = new Set(ids);
  const animated = new Set(model.clips.flatMap(({ tracks }) => tracks.map(({ frame }) => frame)));
  const bones = new Set(model.meshes.flatMap(({ skin }) => skin ?? []).map(({ frame }) => frame));
  const applied = new Map<Id | null, Matrix>();
  const befores = new Map<Id, Matrix>();
  for (const { id, parent, matrix, light, camera, targetOf } of order) {
    const before = applied.get(parent);
    const total = before ? multiply(before, matrix) : matrix;
    const isFree =
      (chosen.size === 0 || chosen.has(id)) && !animated.has(id) && !bones.has(id) && !light && !camera && targetOf === undefined;
    // Rotation keys cannot follow an uneven scale.
    const childrenCanFollow =
      determinant(total) !== 0 && (isSimilarity(total) || !children.get(id)?.some((child) => animated.has(child.id)));
    if (isFree && childrenCanFollow && !(isIdentity(total) && !before)) applied.set(id, total);
    else if (before) befores.set(id, before);
  }
  if (applied.size === 0) return model;

  // A mesh that other frames hold too gets a copy of its own.
  const nextId = idSource(model);
  const holders = groupBy(instancesOf(model), ({ mesh }) => mesh.id);
  const meshes = [...model.meshes];
  const placements = new Map<Id, Matrix>();
  const frames = model.frames.map((frame) => {
    const matrix = applied.get(frame.id);
    if (!matrix) return frame;
    const own = frame.meshes.map((id) => {
      const others = holders.get(id) ?? [];
      others.pop();
      const placed = others.length ? nextId() : id;
      const mesh = byId(model.meshes).get(id);
      if (placed !== id && mesh) meshes.push({ ...mesh, id: placed, x: mesh.x && { ...mesh.x, guid: undefined } });
      placements.set(placed, matrix);
      return placed;
    });
    return {
      ...frame,
      matrix: IDENTITY,
      meshes: own,
      shape: frame.shape && { ...frame.shape, offset: multiply(matrix, frame.shape.offset) },
    };
  });
  return placeMeshes(premultiplyFrames({ ...model, frames, meshes }, befores), placements);
}
