import { descendantsOf, looseMeshes } from '../../model/hierarchy';
import { byId, type Id, type Model } from '../../model/model';
import { deleteParts } from './delete-parts';

/** The chosen frames and meshes, where they are, with the frames and bones that they hang on. */
export function keepOnly(model: Model, ids: readonly Id[]): Model {
  const chosen = new Set([...ids, ...ids.flatMap((id) => descendantsOf(model.frames, id).map((frame) => frame.id))]);
  const frames = model.frames.map((frame) =>
    chosen.has(frame.id) ? frame : { ...frame, meshes: frame.meshes.filter((id) => chosen.has(id)) },
  );
  const meshes = new Set([
    ...frames.flatMap((frame) => frame.meshes),
    ...looseMeshes(model)
      .map(({ id }) => id)
      .filter((id) => chosen.has(id)),
  ]);
  const needed = new Set<Id | null>([
    ...frames
      .filter((frame) => chosen.has(frame.id) || chosen.has(frame.targetOf ?? 0) || frame.meshes.length)
      .map(({ id }) => id),
    ...model.meshes.filter(({ id }) => meshes.has(id)).flatMap(({ skin }) => skin?.map(({ frame }) => frame) ?? []),
  ]);
  for (const id of needed) needed.add(byId(frames).get(id ?? 0)?.parent ?? null);
  const left = deleteParts(
    { ...model, frames },
    [...frames.filter(({ id }) => !needed.has(id)), ...model.meshes.filter(({ id }) => !meshes.has(id))].map(({ id }) => id),
  );
  return { ...left, clips: left.clips.filter((clip) => clip.tracks.length || clip.vertexTracks?.length) };
}
