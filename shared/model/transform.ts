import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Quaternion } from 'three/src/math/Quaternion.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { determinant, IDENTITY, type Matrix, type Numbers, type Quat, type Vector, vectorAt } from './matrix';

/** Scale along axes turned by `scaleAxis`, then rotate, then move: 3ds Max's way of holding shear. */
export interface Transform {
  readonly position: Vector;
  readonly rotation: Quat;
  readonly scale: Vector;
  readonly scaleAxis: Quat;
}

export const NO_ROTATION: Quat = [0, 0, 0, 1];

/** A transform as a run of numbers, which is how poses hold it. */
export const TRANSFORM_AT = { position: 0, rotation: 3, scale: 7, scaleAxis: 10 } as const;
export const TRANSFORM_SIZE = 14;

export function packTransform({ position, rotation, scale, scaleAxis }: Transform): number[] {
  return [...position, ...rotation, ...scale, ...scaleAxis];
}

/** Files round matrices to four decimals, which alone skews them by up to this much. */
const ROUNDING_SKEW = 1e-3;

/** A mirror comes out as three negative scales, as in 3ds Max, whose rotation keys count on it. */
export function decompose(matrix: Matrix): Transform {
  const axes = [0, 4, 8].map((at) => new Vector3().fromArray(matrix, at));
  const scaleAxes = [0, 4, 8].map((at) => new Vector3().fromArray(IDENTITY, at));
  const sheared = squareUp(axes, scaleAxes);
  const sign = determinant(matrix) < 0 ? -1 : 1;
  const scale = axes.map((axis) => sign * axis.length());
  const scaleAxis = sheared ? rotationOf(scaleAxes) : new Quaternion();
  const turned = rotationOf(axes.map((axis) => axis.normalize().multiplyScalar(sign)));
  return {
    position: vectorAt(matrix, 12),
    rotation: turned.multiply(scaleAxis.clone().invert()).toArray(),
    scale: vectorAt(scale, 0),
    scaleAxis: scaleAxis.toArray(),
  };
}

const PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
];

/** One-sided Jacobi: turns pairs of axes until all are square, and `basis` with them. */
function squareUp(axes: Vector3[], basis: Vector3[]): boolean {
  const skewed = (limit: number): boolean =>
    PAIRS.some(([i, j]) => Math.abs(axes[i].dot(axes[j])) > limit * axes[i].length() * axes[j].length());
  if (!skewed(ROUNDING_SKEW)) return false;
  for (let sweep = 0; sweep < 12 && skewed(1e-12); sweep++) {
    for (const [i, j] of PAIRS) {
      const angle = Math.atan((2 * axes[i].dot(axes[j])) / (axes[i].lengthSq() - axes[j].lengthSq())) / 2 || 0;
      for (const set of [axes, basis]) {
        const first = set[i].clone();
        set[i].multiplyScalar(Math.cos(angle)).addScaledVector(set[j], Math.sin(angle));
        set[j].multiplyScalar(Math.cos(angle)).addScaledVector(first, -Math.sin(angle));
      }
    }
  }
  return true;
}

function rotationOf(axes: Vector3[]): Quaternion {
  // An axis scaled to nothing has no direction of its own.
  const missing = axes.findIndex((axis) => axis.lengthSq() < 0.5);
  if (missing >= 0) axes[missing].crossVectors(axes[(missing + 1) % 3], axes[(missing + 2) % 3]);
  if (axes.some((axis) => axis.lengthSq() < 0.5)) return new Quaternion();
  return new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(axes[0], axes[1], axes[2])).normalize();
}

export function compose(transform: Transform): Matrix {
  const matrix = IDENTITY.slice();
  composeInto(matrix, Float64Array.from(packTransform(transform)), 0);
  return matrix;
}

const axisTurn = new Float64Array(16);
const turnedAxes = new Float64Array(16);

/** Writes the matrix of the packed transform at `at`, allocating nothing. */
export function composeInto(out: Numbers, packed: Float64Array, at: number): void {
  const scale = at + TRANSFORM_AT.scale;
  const axis = at + TRANSFORM_AT.scaleAxis;
  rotationInto(out, packed, at + TRANSFORM_AT.rotation);
  if (packed[axis] === 0 && packed[axis + 1] === 0 && packed[axis + 2] === 0) {
    for (let row = 0; row < 3; row++) {
      out[row] *= packed[scale];
      out[4 + row] *= packed[scale + 1];
      out[8 + row] *= packed[scale + 2];
    }
  } else {
    rotationInto(axisTurn, packed, axis);
    for (let k = 0; k < 3; k++) {
      for (let row = 0; row < 3; row++) {
        const turned = out[row] * axisTurn[k * 4] + out[4 + row] * axisTurn[k * 4 + 1] + out[8 + row] * axisTurn[k * 4 + 2];
        turnedAxes[k * 4 + row] = turned * packed[scale + k];
      }
    }
    for (let column = 0; column < 3; column++) {
      for (let row = 0; row < 3; row++) {
        out[column * 4 + row] =
          turnedAxes[row] * axisTurn[column] +
          turnedAxes[4 + row] * axisTurn[4 + column] +
          turnedAxes[8 + row] * axisTurn[8 + column];
      }
    }
  }
  out[12] = packed[at];
  out[13] = packed[at + 1];
  out[14] = packed[at + 2];
}

function rotationInto(out: Numbers, q: Float64Array, at: number): void {
  const x = q[at];
  const y = q[at + 1];
  const z = q[at + 2];
  const w = q[at + 3];
  const squared = x * x + y * y + z * z + w * w;
  const s = squared > 0 ? 2 / squared : 0;
  out[0] = 1 - s * (y * y + z * z);
  out[1] = s * (x * y + z * w);
  out[2] = s * (x * z - y * w);
  out[4] = s * (x * y - z * w);
  out[5] = 1 - s * (x * x + z * z);
  out[6] = s * (y * z + x * w);
  out[8] = s * (x * z + y * w);
  out[9] = s * (y * z - x * w);
  out[10] = 1 - s * (x * x + y * y);
}
