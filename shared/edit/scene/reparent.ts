import { descendantsOf, restWorlds } from '../../model/hierarchy';
import { IDENTITY, invert, isIdentity, multiply } from '../../model/matrix';
import { type Id, idSource, type Model } from '../../model/model';
import { placeMeshes } from './place-meshes';
import { premultiplyFrames } from './transform-track';

/** Puts frames and meshes under a frame, or at the top, where they stay in the world at rest. They then move with it. */
export function reparent(model: Model, ids: readonly Id[], parent: Id | null): Model {
  const worldOf = restWorlds(model.frames);
  const change = (from: Id | null): readonly number[] => multiply(invert(worldOf(parent)), worldOf(from));
  const chosen = new Set(ids);
  const below = new Set(
    model.frames.filter(({ id }) => chosen.has(id)).flatMap(({ id }) => descendantsOf(model.frames, id).map((frame) => frame.id)),
  );
  if (parent !== null && (chosen.has(parent) || below.has(parent))) return model;

  const moved = new Map(
    model.frames
      .filter((frame) => chosen.has(frame.id) && !below.has(frame.id) && frame.parent !== parent)
      .map((frame) => [frame.id, change(frame.parent)]),
  );
  const holders = (mesh: Id): Id[] => model.frames.filter((frame) => frame.meshes.includes(mesh)).map(({ id }) => id);
  // A mesh that several frames hold is in no one place, and one whose frame is on the move goes with that.
  const isFree = (own: readonly Id[]): boolean =>
    own.length < 2 && (own[0] ?? null) !== parent && !chosen.has(own[0]) && !below.has(own[0]);
  const meshes = new Map(
    model.meshes.filter(({ id }) => chosen.has(id) && isFree(holders(id))).map(({ id }) => [id, change(holders(id)[0] ?? null)]),
  );
  if (moved.size + meshes.size === 0) return model;

  const frames = model.frames.map((frame) => {
    const own = frame.id === parent ? [...frame.meshes, ...meshes.keys()] : frame.meshes.filter((id) => !meshes.has(id));
    return moved.has(frame.id) || own.length !== frame.meshes.length
      ? { ...frame, parent: moved.has(frame.id) ? parent : frame.parent, meshes: own }
      : frame;
  });
  const changing = <Key>(matrices: ReadonlyMap<Key, readonly number[]>): Map<Key, readonly number[]> =>
    new Map([...matrices].filter(([, matrix]) => !isIdentity(matrix)));
  return placeMeshes(premultiplyFrames({ ...model, frames }, changing(moved)), changing(meshes));
}

/** The new frame is the last. */
export function addFrame(model: Model, parent: Id | null, name: string): Model {
  return { ...model, frames: [...model.frames, { id: idSource(model)(), name, parent, matrix: IDENTITY, meshes: [] }] };
}
