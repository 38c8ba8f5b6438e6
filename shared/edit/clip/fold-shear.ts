import type { Track } from '../../model/clip';
import { multiply } from '../../model/matrix';
import { byId, type Frame, type Id, type Model } from '../../model/model';

/** The glTF writer spreads a bone that shears over three nodes. This gives their keys and rests back to the first. */
export function withShearFolded(model: Model): Model {
  if (model.format !== 'gltf') return model;
  const parentOf = (frame: Frame | undefined): Frame | undefined => byId(model.frames).get(frame?.parent ?? 0);
  const boneOfScaled = new Map<Id | null, Id>();
  const inners = new Set<Id | null>();
  const rests = new Map<Id, Frame>();
  for (const inner of model.frames) {
    const scaled = parentOf(inner);
    const bone = parentOf(scaled);
    if (!scaled || !bone || inner.name !== `${bone.name} shear` || scaled.name !== `${bone.name} scale`) continue;
    boneOfScaled.set(scaled.id, bone.id);
    inners.add(inner.id);
    rests.set(bone.id, { ...bone, matrix: multiply(bone.matrix, multiply(scaled.matrix, inner.matrix)) });
  }
  const folded = (track: Track): Track | never[] => {
    const frame = boneOfScaled.get(track.frame);
    if (frame !== undefined) return { frame, frameName: '', scale: track.scale, scaleAxis: track.rotation };
    return inners.has(track.frame) ? [] : track;
  };
  return {
    ...model,
    frames: model.frames.map((frame) => rests.get(frame.id) ?? frame),
    clips: model.clips.map((clip) => ({ ...clip, tracks: clip.tracks.flatMap(folded) })),
  };
}
