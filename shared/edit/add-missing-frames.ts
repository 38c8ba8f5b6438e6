import { IDENTITY } from '../model/matrix';
import { type Frame, idSource, type Model } from '../model/model';

/** Gives a frame to each track that names one the model lacks. */
export function addMissingFrames(model: Model): Model {
  const nextId = idSource(model);
  const added = new Map<string, Frame>();
  const clips = model.clips.map((clip) => ({
    ...clip,
    tracks: clip.tracks.map((track) => {
      if (track.frame !== null) return track;
      const frame = added.get(track.frameName) ?? { id: nextId(), name: track.frameName, parent: null, matrix: IDENTITY, meshes: [] };
      added.set(track.frameName, frame);
      return { ...track, frame: frame.id };
    }),
  }));
  return added.size ? { ...model, frames: [...model.frames, ...added.values()], clips } : model;
}
