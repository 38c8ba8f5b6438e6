import type { VertexTrack } from '../../model/clip';
import { groupBy, hierarchyOf, type Instance, instancesOf, restWorlds, type WorldOf } from '../../model/hierarchy';
import { invert, type Matrix, multiply } from '../../model/matrix';
import { byId, type Id, type Model } from '../../model/model';
import { transformVertices } from '../../model/posed';
import { isSkinned } from '../../model/skin';
import { moveVertices } from '../mesh/elements';
import { changePart, mapSharing } from '../parts';
import { withDescendants } from './chosen-parts';
import { placeMeshes, withTidyVertices } from './place-meshes';
import { premultiplyFrames } from './transform-track';

export interface Movers {
  readonly frames: readonly Id[];
  /** Meshes that move within their frames, each with that frame. */
  readonly meshes: ReadonlyMap<Id, Id | null>;
}

/** A mesh moves by its bones, or by its frame, where it has them to itself. Nothing moves twice. */
export function moversOf(model: Model, ids: readonly Id[]): Movers {
  const all = instancesOf(model);
  const instances = groupBy(all, ({ mesh }) => mesh.id);
  const frameById = byId(model.frames);
  const chosen = new Set(ids);
  const frames = new Set(ids.filter((id) => frameById.has(id)));
  const meshes = new Map<Id, Id | null>();
  const carriersOf = ({ mesh, frame }: Instance): (Id | null)[] =>
    isSkinned(mesh) ? (mesh.skin ?? []).map((bone) => bone.frame) : [frame];
  for (const instance of ids.flatMap((id) => instances.get(id)?.[0] ?? [])) {
    const { mesh, frame } = instance;
    const own = carriersOf(instance);
    const ownsFrame = frameById.get(frame ?? 0)?.meshes.length === 1 && !hierarchyOf(model.frames).children.has(frame);
    const rig = isSkinned(mesh) && !own.includes(null) ? withDescendants(model, [frame ?? 0, ...(own as Id[])]) : undefined;
    // What hangs rigidly on a bone, as a sword does, belongs to the figure.
    const ownsRig =
      rig &&
      all.every(
        (other) =>
          chosen.has(other.mesh.id) ||
          !carriersOf(other).some((id) => id !== null && rig.has(id) && (isSkinned(other.mesh) || id === frame)),
      );
    if (isSkinned(mesh) ? ownsRig : ownsFrame) for (const id of [frame, ...own]) frames.add(id ?? 0);
    else meshes.set(mesh.id, frame);
  }
  frames.delete(0);
  const carried = withDescendants(model, [...frames]);
  const isCarried = (id: Id): boolean =>
    carriersOf((instances.get(id) as Instance[])[0]).every((frame) => carried.has(frame ?? 0));
  return {
    frames: [...frames].filter((id) => !carried.has(frameById.get(id)?.parent ?? 0)),
    meshes: new Map([...meshes].filter(([id]) => !isCarried(id))),
  };
}

/** Applies `change` in the world, in the pose that `worldOf` gives. A frame's keys move with it. */
export function moveParts(model: Model, { frames, meshes }: Movers, change: Matrix, worldOf: WorldOf): Model {
  const within = (world: Matrix): Matrix => multiply(invert(world), multiply(change, world));
  let moved = premultiplyFrames(model, new Map(frames.map((id) => [id, within(worldOf(byId(model.frames).get(id)?.parent))])));
  const rigid = new Map<Id, Matrix>();
  for (const [id, frame] of meshes) {
    const bone = byId(model.meshes)
      .get(id)
      ?.skin?.find((each) => each.frame !== null && each.vertices.length > 0);
    // A skin that shares its bones moves against them.
    if (bone)
      moved = changePart(moved, 'meshes', id, (mesh) =>
        withTidyVertices(transformVertices(mesh, within(multiply(worldOf(bone.frame), bone.offset)))),
      );
    else rigid.set(id, within(worldOf(frame)));
  }
  return rigid.size ? placeMeshes(moved, rigid) : moved;
}

/** Moves some of a mesh's vertices, at rest and in each shot of its vertex animation. */
export function moveMeshVertices(
  model: Model,
  { mesh, frame }: Instance,
  vertices: Uint32Array,
  change: Matrix,
  worldOf: WorldOf,
): Model {
  const isOwn = (track: VertexTrack): boolean => track.mesh === mesh.id;
  const inShot = (positions: Float64Array): Float64Array =>
    moveVertices({ ...mesh, positions, skin: undefined }, vertices, change, frame, restWorlds(model.frames)).positions;
  const clips = mapSharing(model.clips, (clip) =>
    clip.vertexTracks?.some(isOwn)
      ? {
          ...clip,
          vertexTracks: clip.vertexTracks.map((track) =>
            isOwn(track) ? { ...track, positions: track.positions.map(inShot) } : track,
          ),
        }
      : clip,
  );
  // The writer works face normals out afresh.
  const attributes = mesh.attributes.filter(({ meaning }) => meaning !== 'faceNormal');
  return changePart({ ...model, clips }, 'meshes', mesh.id, () => ({
    ...moveVertices(mesh, vertices, change, frame, worldOf),
    attributes,
  }));
}
