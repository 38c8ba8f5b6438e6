// 3ds Max writes each rotation key as a turn from the one before, relative to the parent. Other
// exporters write whole rotations, or world-space keys, and no tag says so.
import { Quaternion } from 'three/src/math/Quaternion.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { matrixKeys, mergedTimes } from '../../animation/bake';
import { type PartKeys, partKeysOf } from '../../animation/sample';
import { type Keys, keysOf } from '../../model/clip';
import { restWorlds } from '../../model/hierarchy';
import { invert, matrixAt, multiplyInto } from '../../model/matrix';
import { byId, type Frame, type Id } from '../../model/model';
import type { AseKeyDialect, AseTag } from '../../model/native';
import { controllerIn } from './read-keys';
import { rotationAt } from './rotations';

export const MAX_DIALECT: AseKeyDialect = { absoluteRotations: false, worldSpace: false };

const CLEARLY_TURNED = 0.2;

export function detectDialect(
  animations: ReadonlyMap<Id, AseTag>,
  frames: readonly Frame[],
  writtenByMax: boolean,
): AseKeyDialect {
  if (writtenByMax) return MAX_DIALECT;
  let [absolute, relative, inWorld, inParent] = [0, 0, 0, 0];
  for (const [id, animation] of animations) {
    // After a first key that is well turned, a small step looks like no turn, and a whole rotation like that key.
    const rotations = controllerIn(animation, 'rotation');
    if (rotations && !rotations.name.endsWith('_TCB') && rotations.rows.values.length > rotations.rows.width * 2) {
      const [first, second] = [1, 1 + rotations.rows.width].map((at) => rotationAt(rotations.rows.values, at));
      const turned = first.angleTo(new Quaternion()) > CLEARLY_TURNED;
      if (turned && second.angleTo(first) < second.angleTo(new Quaternion()) / 2) absolute++;
      else if (turned) relative++;
    }

    const positions = controllerIn(animation, 'position')?.rows.values;
    if (!positions) continue;
    const first = new Vector3(positions[1], positions[3], -positions[2]);
    const [toWorld, toLocal] = [restWorlds(frames)(id), (byId(frames).get(id) as Frame).matrix].map((matrix) =>
      first.distanceTo(new Vector3().fromArray(matrix, 12)),
    );
    if (toWorld < toLocal / 2) inWorld++;
    else if (toLocal < toWorld / 2) inParent++;
  }
  return { absoluteRotations: absolute > relative, worldSpace: inWorld > inParent };
}

/** World-space keys as keys relative to each parent, sampled wherever the frame or its parent has a key. */
export function relativeToParents(worldKeys: ReadonlyMap<Id, PartKeys>, frames: readonly Frame[]): Map<Id, PartKeys> {
  const worldOf = restWorlds(frames);
  const timesOf = (id: Id | null): Float64Array[] =>
    keysOf({ frame: id, frameName: '', ...worldKeys.get(id ?? 0) }).map(({ times }) => times);
  const relative = new Map<Id, PartKeys>();
  for (const { id, parent } of frames) {
    const times = mergedTimes([...timesOf(id), ...timesOf(parent)]);
    if (times.length === 0) continue;
    const [own, above] = [id, parent].map((each) => matrixKeys(worldKeys.get(each ?? 0) ?? {}, worldOf(each), times).values);
    const matrix: Keys = { times, values: new Float64Array(own.length) };
    for (let at = 0; at < own.length; at += 16) multiplyInto(matrix.values, at, invert(matrixAt(above, at)), 0, own, at);
    relative.set(id, partKeysOf([{ frame: id, frameName: '', matrix }]));
  }
  return relative;
}
