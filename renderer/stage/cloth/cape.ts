import { Vector3 } from 'three';
import type { Collider } from '../collision/collider';
import { backwards, type Collar, pointOn } from './collar';
import { patternOf } from './patterns';
import type { Pattern } from './weave';

/** To each side of straight back, in radians: how far the cloth goes round the collar, and how far it fans out. */
const COLLAR_ANGLE = 1.9;
const FAN_ANGLE = 1.05;
/** From lowered to raised. The cape starts at the first that is as clear of the model as any. */
const SLOPES = [-0.6, -0.3, 0, 0.3, 0.6];

function clashesOf({ positions }: Pattern, { grid }: Collider): number {
  let count = 0;
  for (let at = Math.round(positions.length / 15) * 3; at < positions.length; at += 3)
    if (positions[at + 1] < 0 || grid.search(positions, at) > 8) count++;
  return count;
}

/** It is wider at the hem, so that it hangs in folds. */
export function capePattern(columns: number, length: number, collar: Collar, collider: Collider): Pattern {
  const hem = COLLAR_ANGLE * (collar.back.length() + collar.side.length()) + 2 * FAN_ANGLE * length;
  const rows = Math.min(columns, Math.ceil((1.4 * columns * length) / hem));
  const cuts = SLOPES.map((slope) =>
    patternOf(
      columns,
      rows,
      (across, down) => {
        const side = across * 2 - 1;
        const direction = backwards(side * FAN_ANGLE).applyAxisAngle(new Vector3(1, 0, 0), slope);
        return pointOn(collar, side * COLLAR_ANGLE).addScaledVector(direction, down * length);
      },
      (_, row) => row === 0,
    ),
  );
  const clashes = cuts.map((cut) => clashesOf(cut, collider));
  return cuts[clashes.indexOf(Math.min(...clashes))];
}
