import { groupBy, hierarchyOf, instancesOf, type WorldOf } from '../../model/hierarchy';
import { invert, type Matrix, multiply } from '../../model/matrix';
import { byId, type Id, type Model } from '../../model/model';
import { isSkinned } from '../../model/skin';
import { withDescendants } from './chosen-parts';
import { placeMeshes } from './place-meshes';
import { premultiplyFrames } from './transform-track';

export interface Movers {
  readonly frames: readonly Id[];
  /** Meshes that move within their frames, each with that frame. */
  readonly meshes: ReadonlyMap<Id, Id | null>;
}

/** A mesh moves by its bones, or by its frame where it has that to itself. Nothing moves twice. */
export function moversOf(model: Model, ids: readonly Id[]): Movers {
  const instances = groupBy(instancesOf(model), ({ mesh }) => mesh.id);
  const frameById = byId(model.frames);
  const frames = new Set(ids.filter((id) => frameById.has(id)));
  const meshes = new Map<Id, Id | null>();
  for (const { mesh, frame } of ids.flatMap((id) => instances.get(id)?.[0] ?? [])) {
    const isAlone = frame !== null && frameById.get(frame)?.meshes.length === 1 && !hierarchyOf(model.frames).children.has(frame);
    if (isSkinned(mesh)) for (const id of [frame, ...(mesh.skin ?? []).map((bone) => bone.frame)]) frames.add(id ?? 0);
    else if (isAlone) frames.add(frame);
    else meshes.set(mesh.id, frame);
  }
  frames.delete(0);
  const carried = withDescendants(model, [...frames]);
  return {
    frames: [...frames].filter((id) => !carried.has(frameById.get(id)?.parent ?? 0)),
    meshes: new Map([...meshes].filter(([, frame]) => !carried.has(frame ?? 0))),
  };
}

/** Applies `change` in the world, in the pose that `worldOf` gives. A frame's keys move with it. */
export function moveParts(model: Model, { frames, meshes }: Movers, change: Matrix, worldOf: WorldOf): Model {
  const within = (frame: Id | null | undefined): Matrix => multiply(invert(worldOf(frame)), multiply(change, worldOf(frame)));
  const moved = premultiplyFrames(model, new Map(frames.map((id) => [id, within(byId(model.frames).get(id)?.parent)])));
  return meshes.size ? placeMeshes(moved, new Map([...meshes].map(([id, frame]) => [id, within(frame)]))) : moved;
}
