// Clips from another file, on the open model's bones.

import { CLIP_NAME } from '../../formats/ase/read-clip';
import { listed } from '../../formats/errors';
import { t, tn } from '../../language/translate';
import { type Clip, type FrameLink, keysOf, spanOf, type Track } from '../../model/clip';
import { groupBy, hierarchyOf } from '../../model/hierarchy';
import { isIdentity, nearlyEqual, transformPoints } from '../../model/matrix';
import { byId, type Draft, type Frame, type Id, idSource, type Model } from '../../model/model';
import { compose, decompose } from '../../model/transform';
import { withFreeNames } from '../scene/duplicate';
import { withShearFolded } from './fold-shear';
import { ownParts } from './key-lists';
import { boneName, hasKeys, matchNames } from './match-bones';

export { type BoneMatch, matchBones } from './match-bones';

/** Rests that differ by less than this differ only by a file's rounding. */
const SAME_REST = 1e-4;
/** As a share of a mesh's size. */
const SAME_PIVOT = 1e-2;

/** Appends the source's clips. `mapping` gives the model's frame for each of the source's bone names. */
export function addClips(
  model: Model,
  source: Model,
  mapping: ReadonlyMap<string, Id | null>,
  fallbackName: string,
): { model: Model; notices: readonly string[] } {
  const folded = withShearFolded(source);
  const targetOf = targetFinder(model, folded, mapping);
  const still = source.format === 'ase' ? stillBones(model, source, mapping) : [];
  const held = new Set<string>();
  const nextId = idSource(model);
  const [unmapped, crowded, empty] = [new Set<string>(), new Set<string>(), [] as string[]];
  const clips = folded.clips.flatMap((clip): Clip[] => {
    const name = !clip.name || (source.format === 'ase' && clip.name === CLIP_NAME) ? fallbackName : clip.name;
    const tracks = new Map<Id, Track>();
    for (const own of groupBy(clip.tracks.filter(hasKeys), (track) => track.frame ?? track.frameName).values()) {
      const target = targetOf(own[0]);
      if (!target || tracks.has(target.id)) (target ? crowded : unmapped).add(boneName(folded, own[0]));
      else tracks.set(target.id, retargeted(own, restOf(folded, own[0]), target, spanOf(clip).start));
    }
    if (tracks.size === 0) {
      empty.push(name);
      return [];
    }
    for (const [from, to] of still) {
      const track = retargeted([], from, to, spanOf(clip).start);
      if (tracks.has(to.id) || !hasKeys(track)) continue;
      tracks.set(to.id, track);
      held.add(to.name);
    }
    // A guessed rate is not saved, so it may stay a guess only among clips that share it.
    const { ticksPerSecond, ticksPerFrame } = clip;
    const guessed =
      clip.rateGuessed && model.clips.every((other) => other.rateGuessed && other.ticksPerSecond === ticksPerSecond);
    return [
      { id: nextId(), name, ticksPerSecond, ticksPerFrame, rateGuessed: guessed || undefined, tracks: [...tracks.values()] },
    ];
  });
  const notices = [
    source.clips.length === 0 && t('The file has no animation.'),
    unmapped.size > 0 &&
      tn(
        unmapped.size,
        'The keys of {{count}} bone with no match are left out: {{names}}.',
        'The keys of {{count}} bones with no match are left out: {{names}}.',
        { names: listed(unmapped) },
      ),
    crowded.size > 0 &&
      t('The keys of bones whose match another bone has taken are left out: {{names}}.', { names: listed(crowded) }),
    held.size > 0 && t('Bones that the file holds still in another pose get a key for it: {{names}}.', { names: listed(held) }),
    source.clips.some(({ vertexTracks }) => vertexTracks?.length) && t('Vertex animation is left out with its mesh.'),
    empty.length > 0 && t("Clips that move none of the model's bones are left out: {{names}}.", { names: listed(empty) }),
  ].filter((notice) => notice !== false);
  return { model: clips.length ? { ...model, clips: [...model.clips, ...withFreeNames(clips, model.clips)] } : model, notices };
}

/**
 * An `.ase` file has no rest pose: a bone with no keys is written as it stands in the clip.
 * Pairs those bones with the model's, where their parents are a pair too.
 */
function stillBones(model: Model, source: Model, mapping: ReadonlyMap<string, Id | null>): [Frame, Frame][] {
  const matches = matchNames(model, new Set(source.frames.map(({ name }) => name)));
  const find = targetFinder(model, source, new Map([...matches.map(({ name, frame }) => [name, frame] as const), ...mapping]));
  const moved = new Set(source.clips.flatMap(({ tracks }) => tracks.map(({ frame }) => frame)));
  return source.frames.flatMap((from): [Frame, Frame][] => {
    const to = moved.has(from.id) ? undefined : find({ frame: from.id, frameName: '' });
    const parent = from.parent === null ? null : find({ frame: from.parent, frameName: '' })?.id;
    return to && to.parent === parent && !hasOtherPivot(source, from, model, to) ? [[from, to]] : [];
  });
}

/** A prop whose pivot was moved has another matrix and yet stands where it stood. */
function hasOtherPivot(source: Model, from: Frame, model: Model, to: Frame): boolean {
  if (hierarchyOf(source.frames).children.has(from.id)) return false;
  const [theirs, ours] = [ownPoints(source, from), ownPoints(model, to)];
  if (!theirs || !ours) return false;
  const size = ours.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return theirs.length !== ours.length || theirs.some((value, at) => Math.abs(value - ours[at]) > size * SAME_PIVOT);
}

function ownPoints({ meshes }: Model, frame: Frame): Float64Array | undefined {
  const mesh = byId(meshes).get(frame.meshes[0]);
  return mesh && transformPoints(mesh.positions, mesh.offset);
}

/** A name cannot tell namesakes apart, so they pair off in order where both files have as many. */
function targetFinder(
  model: Model,
  source: Model,
  mapping: ReadonlyMap<string, Id | null>,
): (track: FrameLink) => Frame | undefined {
  const [ours, theirs] = [model, source].map(({ frames }) => groupBy(hierarchyOf(frames).order, ({ name }) => name));
  const places = new Map<Id | null, number>(
    [...theirs.values()].flatMap((own) => own.map(({ id }, place) => [id, place] as const)),
  );
  return (track) => {
    const name = boneName(source, track);
    const target = byId(model.frames).get(mapping.get(name) ?? 0);
    const namesakes = target && ours.get(target.name);
    const pairs = namesakes && namesakes[0] === target && namesakes.length === theirs.get(name)?.length;
    return pairs ? namesakes[places.get(track.frame) ?? 0] : target;
  };
}

/** Nothing where the source has no such bone, or only the bare frame that an export made up for its track. */
function restOf({ frames }: Model, track: Track): Frame | undefined {
  const frame = byId(frames).get(track.frame ?? 0);
  const isBare = frame?.parent === null && isIdentity(frame.matrix) && !hierarchyOf(frames).children.has(frame.id);
  return isBare ? undefined : frame;
}

/** A channel with no keys holds the source's rest, which takes a key wherever the model rests otherwise. */
function retargeted(tracks: readonly Track[], from: Frame | undefined, to: Frame, start: number): Track {
  const link = { frame: to.id, frameName: to.name };
  const matrix = tracks.at(0)?.matrix;
  if (matrix && tracks.flatMap(keysOf).length === 1) return { ...link, matrix };
  const track: Draft<Track> = { ...link, ...ownParts(tracks) };
  if (!from) return track;
  const [theirs, ours] = [decompose(from.matrix), decompose(to.matrix)];
  for (const part of ['position', 'rotation', 'scale'] as const) {
    const axes = part === 'scale' ? { scaleAxis: theirs.scaleAxis } : {};
    if (track[part] || nearlyEqual(compose(ours), compose({ ...ours, [part]: theirs[part], ...axes }), SAME_REST)) continue;
    const times = Float64Array.of(start);
    track[part] = { times, values: Float64Array.from(theirs[part]) };
    if (part === 'scale' && theirs.scaleAxis[3] !== 1) track.scaleAxis ??= { times, values: Float64Array.from(theirs.scaleAxis) };
  }
  return track;
}
