// Tracks to TM_ANIMATION blocks. Keys that have not changed go back as the file had them.
import { Quaternion } from 'three/src/math/Quaternion.js';
import { mergedTimes, resample, straightened } from '../../animation/bake';
import { Poser } from '../../animation/poser';
import { type PartKeys, partKeysOf } from '../../animation/sample';
import { TO_Z_UP } from '../../model/axes';
import { type Clip, type Keys, keyTimes, ticksPerFrame } from '../../model/clip';
import { groupBy } from '../../model/hierarchy';
import { nearlyEqual } from '../../model/matrix';
import type { Frame, Id, Model } from '../../model/model';
import type { AseKeyDialect, AseTag } from '../../model/native';
import { lacksParent, MAX_DIALECT } from './key-dialect';
import { LISTS } from './lists';
import { animationBlocks, readTracks } from './read-clip';
import { CONTROLLER_PREFIXES, controllerIn } from './read-keys';
import { axisAndAngle } from './rotations';
import { block, Patch } from './tags';

type Controlled = keyof typeof CONTROLLER_PREFIXES;
const CONTROLLED = Object.keys(CONTROLLER_PREFIXES) as Controlled[];

function keysByFrame(tracks: Clip['tracks']): Map<Id | null, PartKeys> {
  return new Map([...groupBy(tracks, ({ frame }) => frame)].map(([frame, own]) => [frame, partKeysOf(own)]));
}

function sameKeys(a: Keys | undefined, b: Keys | undefined): boolean {
  return a && b ? a.curve?.kind === b.curve?.kind && nearlyEqual(a.times, b.times) && nearlyEqual(a.values, b.values) : a === b;
}

function samePart(a: PartKeys | undefined, b: PartKeys | undefined, part: Controlled): boolean {
  return sameKeys(a?.[part], b?.[part]) && (part !== 'scale' || sameKeys(a?.scaleAxis, b?.scaleAxis));
}

/** Gives each frame's TM_ANIMATION, or nothing for a frame that has none. The model has at most one clip. */
export function animationTags(model: Model): (frame: Frame) => AseTag | undefined {
  const [clip] = model.clips;
  const dialect = model.ase?.keyDialect ?? MAX_DIALECT;
  const blocks = animationBlocks(model.frames);
  const had = keysByFrame(readTracks(model.frames, dialect));
  const now = keysByFrame(clip?.tracks ?? []);
  const unchanged = (id: Id, part: Controlled): boolean => samePart(had.get(id), now.get(id), part);
  // In world space, one changed key moves everything below it.
  const allAfresh = dialect.worldSpace && !model.frames.every(({ id }) => CONTROLLED.every((part) => unchanged(id, part)));
  const written = allAfresh && clip ? worldKeys(model, clip) : now;

  return (frame) => {
    const old = blocks.get(frame.id);
    const parts = written.get(frame.id);
    if (!parts && (!old || had.has(frame.id))) return undefined;
    if (!old && dialect.worldSpace && !allAfresh) return undefined;
    const patch = new Patch(old).text('NODE_NAME', frame.name);
    // The file's keys under a missing parent cannot be mixed with new ones, which are in the world.
    const afresh = allAfresh || (lacksParent(frame) && !CONTROLLED.every((part) => unchanged(frame.id, part)));
    for (const part of CONTROLLED) {
      const controller = old && controllerIn(old, part);
      if (!afresh && unchanged(frame.id, part)) {
        if (controller) patch.set(controller);
        continue;
      }
      patch.remove(...[...LISTS.keys()].filter((name) => name.startsWith(CONTROLLER_PREFIXES[part])));
      if (parts?.[part]) patch.set(sampledController(parts, part, ticksPerFrame(clip), dialect));
    }
    return patch.block('TM_ANIMATION');
  };
}

function worldKeys({ frames }: Model, clip: Clip): Map<Id | null, PartKeys> {
  const times = mergedTimes(keyTimes(clip));
  const poser = new Poser(frames);
  const matrices = frames.map(() => new Float64Array(times.length * 16));
  for (const [key, tick] of times.entries()) {
    poser.pose([{ clip, tick, weight: 1 }]);
    for (const [place, { id }] of frames.entries()) matrices[place].set(poser.worldOf(id), key * 16);
  }
  return keysByFrame(frames.map(({ id }, place) => ({ frame: id, frameName: '', matrix: { times, values: matrices[place] } })));
}

function sampledController(parts: PartKeys, part: Controlled, step: number, { absoluteRotations }: AseKeyDialect): AseTag {
  const { times, values } = straightened(parts[part] as Keys, part === 'rotation' ? 4 : 3, step);
  const rotationOf = (list: Float64Array, key: number): Quaternion => new Quaternion().fromArray(list, key * 4).normalize();
  const axes = part === 'scale' && parts.scaleAxis ? resample(parts.scaleAxis, 4, times).values : undefined;
  const rowOf = (key: number): number[] => {
    const [x, y, z] = values.subarray(key * 3);
    if (part === 'position') return TO_Z_UP.vectors([x, y, z]);
    if (part === 'scale') return [x, z, y, ...axisAndAngle(axes ? rotationOf(axes, key) : new Quaternion())];
    const rotation = rotationOf(values, key);
    return axisAndAngle(key === 0 || absoluteRotations ? rotation : rotation.multiply(rotationOf(values, key - 1).invert()));
  };
  const rows = Array.from(times, (time, key) => [time, ...rowOf(key).map((value) => (Math.abs(value) < 1e-9 ? 0 : value))]);
  return block(`${CONTROLLER_PREFIXES[part]}TRACK`, '', [], {
    width: rows[0].length,
    values: Float64Array.from(rows.flat()),
    computed: true,
  });
}
