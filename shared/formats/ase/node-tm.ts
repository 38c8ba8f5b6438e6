import { Quaternion } from 'three/src/math/Quaternion.js';
import { FROM_Z_UP, TO_Z_UP } from '../../model/axes';
import { invertible, type Matrix, nearlyEqual, vectorAt } from '../../model/matrix';
import type { AseTag } from '../../model/native';
import { compose, decompose } from '../../model/transform';
import { axisAndAngle, rotationAt } from './rotations';
import { numberIn, Patch, tag, vectorIn } from './tags';

/** A node's matrix to the world. The rows are trusted over the parts, which hide a mirror. */
export function readNodeTm(tm: AseTag | undefined): Matrix {
  const position = vectorIn(tm, 'TM_ROW3') ?? vectorIn(tm, 'TM_POS') ?? [0, 0, 0];
  const [x, y, z] = [0, 1, 2].map((row) => vectorIn(tm, `TM_ROW${row}`));
  if (x && y && z) return invertible(FROM_Z_UP.matrix([...x, 0, ...y, 0, ...z, 0, ...position, 1]));
  const rotationIn = (axis: string, angle: string): Quaternion =>
    rotationAt([...(vectorIn(tm, axis) ?? [0, 0, 0]), numberIn(tm, angle, 0)], 0);
  const scale = vectorIn(tm, 'TM_SCALE') ?? [1, 1, 1];
  return invertible(
    compose({
      position: vectorAt(FROM_Z_UP.vectors([...position]), 0),
      rotation: rotationIn('TM_ROTAXIS', 'TM_ROTANGLE').toArray(),
      scale: [scale[0], scale[2], scale[1]],
      scaleAxis: rotationIn('TM_SCALEAXIS', 'TM_SCALEAXISANG').toArray(),
    }),
  );
}

/** The file's own block while the node has not moved, and nothing if the file then had none. */
export function nodeTmTag(name: string, world: Matrix, old: AseTag | undefined, fromFile: boolean): AseTag | undefined {
  const patch = new Patch(old).text('NODE_NAME', name);
  if (fromFile && nearlyEqual(readNodeTm(old), world, 1e-7)) return old && patch.block('NODE_TM');

  patch.whenNew(tag('INHERIT_POS', '0 0 0'), tag('INHERIT_ROT', '0 0 0'), tag('INHERIT_SCL', '0 0 0'));
  const rows = TO_Z_UP.matrix(world);
  for (const row of [0, 1, 2, 3]) patch.floats(`TM_ROW${row}`, vectorAt(rows, row * 4));
  const { rotation, scale, scaleAxis } = decompose(world);
  const turn = axisAndAngle(new Quaternion(...rotation));
  const scaleTurn = axisAndAngle(new Quaternion(...scaleAxis));
  return patch
    .floats('TM_POS', vectorAt(rows, 12))
    .floats('TM_ROTAXIS', turn.slice(0, 3))
    .floats('TM_ROTANGLE', turn.slice(3))
    .floats('TM_SCALE', [scale[0], scale[2], scale[1]].map(Math.abs))
    .floats('TM_SCALEAXIS', scaleTurn.slice(0, 3))
    .floats('TM_SCALEAXISANG', scaleTurn.slice(3))
    .block('NODE_TM');
}
