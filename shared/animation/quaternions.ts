import type { Numbers } from '../model/matrix';

/** Writes the unit rotation a share `t` of the shorter way from `a` to `b`. `out` may be either of them. */
export function slerpInto(out: Numbers, at: number, a: Float64Array, aAt: number, b: Float64Array, bAt: number, t: number): void {
  const dot = a[aAt] * b[bAt] + a[aAt + 1] * b[bAt + 1] + a[aAt + 2] * b[bAt + 2] + a[aAt + 3] * b[bAt + 3];
  const cos = Math.abs(dot);
  let fromA = 1 - t;
  let fromB = t;
  // Within five degrees, the chord is within two millionths of a radian of the arc, and far cheaper.
  if (cos < 0.999) {
    const angle = Math.acos(cos);
    fromA = Math.sin(fromA * angle);
    fromB = Math.sin(t * angle);
  }
  if (dot < 0) fromB = -fromB;
  const x = a[aAt] * fromA + b[bAt] * fromB;
  const y = a[aAt + 1] * fromA + b[bAt + 1] * fromB;
  const z = a[aAt + 2] * fromA + b[bAt + 2] * fromB;
  const w = a[aAt + 3] * fromA + b[bAt + 3] * fromB;
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  const inverse = length > 0 ? 1 / length : 0;
  out[at] = x * inverse;
  out[at + 1] = y * inverse;
  out[at + 2] = z * inverse;
  out[at + 3] = length > 0 ? w * inverse : 1;
}

export function lerpInto(out: Numbers, at: number, a: Float64Array, aAt: number, b: Float64Array, bAt: number, t: number): void {
  out[at] = a[aAt] + (b[bAt] - a[aAt]) * t;
  out[at + 1] = a[aAt + 1] + (b[bAt + 1] - a[aAt + 1]) * t;
  out[at + 2] = a[aAt + 2] + (b[bAt + 2] - a[aAt + 2]) * t;
}

/** Flips signs in place so that each quaternion is on the near side of the one before. */
export function alignQuaternions<Values extends Numbers>(values: Values): Values {
  for (let at = 4; at < values.length; at += 4) {
    let dot = 0;
    for (let k = 0; k < 4; k++) dot += values[at + k] * values[at + k - 4];
    if (dot < 0) for (let k = 0; k < 4; k++) values[at + k] = -values[at + k];
  }
  return values;
}
