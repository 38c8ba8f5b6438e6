// Blends of packed transforms, by the share in `SHARE`.
import { NO_ROTATION, TRANSFORM_AT } from '../model/transform';
import { lerpByShare, multiplyQuaternions, SHARE, slerpByShare } from './quaternions';

const { rotation, scale, scaleAxis } = TRANSFORM_AT;
const UNTURNED = Float64Array.from(NO_ROTATION);
const turn = new Float64Array(4);

export function mixTransform(out: Float64Array, other: Float64Array, at: number): void {
  lerpByShare(out, at, out, at, other, at);
  slerpByShare(out, at + rotation, out, at + rotation, other, at + rotation);
  lerpByShare(out, at + scale, out, at + scale, other, at + scale);
  if (out[at + scaleAxis + 3] !== 1 || other[at + scaleAxis + 3] !== 1)
    slerpByShare(out, at + scaleAxis, out, at + scaleAxis, other, at + scaleAxis);
}

/** Adds the change from `reference` to `other`. The turn is about the bone's own axes. */
export function addTransform(out: Float64Array, reference: Float64Array, other: Float64Array, at: number): void {
  for (let k = 0; k < 3; k++) {
    out[at + k] += (other[at + k] - reference[at + k]) * SHARE[0];
    if (reference[at + scale + k] !== 0)
      out[at + scale + k] *= 1 + (other[at + scale + k] / reference[at + scale + k] - 1) * SHARE[0];
    turn[k] = -reference[at + rotation + k];
  }
  turn[3] = reference[at + rotation + 3];
  multiplyQuaternions(turn, 0, other, at + rotation);
  slerpByShare(turn, 0, UNTURNED, 0, turn, 0);
  multiplyQuaternions(out, at + rotation, turn, 0);
}
