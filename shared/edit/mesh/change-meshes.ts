// What every mesh operation shares: putting its results into the model, and leaving nothing stale.

import { listed } from '../../formats/errors';
import { t } from '../../language/translate';
import type { Mesh } from '../../model/mesh';
import { type Id, idSource, type Model } from '../../model/model';
import { gather, pick, sameIndices, splitVertices } from '../../model/vertices';
import { mapSharing } from '../parts';
import { withPlaceForSkin } from './place-for-skin';
import { withoutStaleAseTags, withoutStaleXObjects } from './stale-data';

/** A changed mesh, or a part of one. `sources` gives the old vertex behind each, where they were renumbered. */
export interface Piece {
  readonly mesh: Mesh;
  readonly sources?: Uint32Array;
}

export interface Edited {
  readonly model: Model;
  readonly notices: readonly string[];
}

/** A piece made from another, in terms of the first one's source. */
export function chain(first: Piece, next: (mesh: Mesh) => Piece): Piece {
  const { mesh, sources } = next(first.mesh);
  return { mesh, sources: sources && first.sources ? pick(first.sources, sources) : (sources ?? first.sources) };
}

/** Replaces each chosen mesh, or every mesh if none is chosen, by the pieces that `change` makes of it. */
export function changeMeshes(model: Model, ids: readonly Id[], change: (mesh: Mesh) => Piece | readonly Piece[]): Edited {
  const nextId = idSource(model);
  const chosen = new Set(ids);
  const dropped: string[] = [];
  const replaced = new Map<Id, Piece[]>();
  const renumbered = new Set<Id>();
  for (const old of model.meshes.filter(({ id }) => chosen.size === 0 || chosen.has(id))) {
    const pieces = [change(old)].flat();
    if (pieces.length === 1 && pieces[0].mesh === old) continue;
    const finished = pieces.map((made, at) => {
      const piece = old.x
        ? chain(made, (mesh) => splitVertices(mesh, ({ meaning, packing }) => meaning !== 'normal' || !!packing))
        : made;
      let mesh: Mesh = { ...piece.mesh, id: at === 0 ? old.id : nextId() };
      if (at > 0) mesh = { ...mesh, name: mesh.name && `${mesh.name}_${at + 1}`, x: mesh.x && { ...mesh.x, guid: undefined } };
      // A further piece of an .ase mesh gets a node of its own.
      if (at > 0) mesh = withPlaceForSkin(mesh);
      const sameOrder =
        mesh.positions.length === old.positions.length &&
        sameIndices(mesh.faceStarts, old.faceStarts) &&
        sameIndices(mesh.corners, old.corners);
      if (!sameOrder) renumbered.add(old.id);
      // The writer works face normals out afresh. What goes by corner goes with the last face.
      if (!sameOrder || mesh.positions !== old.positions)
        mesh = {
          ...mesh,
          attributes: mesh.attributes.filter(({ meaning, indices }) => meaning !== 'faceNormal' && indices?.length !== 0),
        };
      if (!sameOrder) mesh = { ...mesh, x: withoutStaleXObjects(mesh, dropped), ase: withoutStaleAseTags(mesh.ase, dropped) };
      return { mesh, sources: piece.sources };
    });
    replaced.set(old.id, finished);
  }
  if (replaced.size === 0) return { model, notices: [] };

  const frames = mapSharing(model.frames, (frame) => {
    if (!frame.meshes.some((id) => renumbered.has(id) || (replaced.get(id)?.length ?? 1) !== 1)) return frame;
    const meshes = frame.meshes.flatMap((id) => replaced.get(id)?.map(({ mesh }) => mesh.id) ?? id);
    return { ...frame, meshes, ase: withoutStaleAseTags(frame.ase, dropped) };
  });
  const clips = mapSharing(model.clips, (clip) => {
    if (!clip.vertexTracks?.some(({ mesh }) => replaced.has(mesh))) return clip;
    const vertexTracks = clip.vertexTracks.flatMap(
      (track) =>
        replaced.get(track.mesh)?.map(({ mesh, sources }) => ({
          ...track,
          mesh: mesh.id,
          positions: track.positions.map((shot) => (sources ? gather(shot, 3, sources) : shot)),
        })) ?? track,
    );
    return { ...clip, vertexTracks };
  });
  const meshes = model.meshes.flatMap((mesh) => replaced.get(mesh.id)?.map((piece) => piece.mesh) ?? mesh);
  const notices = dropped.length
    ? [t('Data that may go by vertex or face number no longer fits, and was dropped: {{names}}.', { names: listed(dropped) })]
    : [];
  return { model: { ...model, frames, meshes, clips }, notices };
}
