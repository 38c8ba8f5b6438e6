// Between the document's axes and each format's own. Every step is a sign flip or a swap, so exact.
import type { Matrix, Numbers } from './matrix';
import type { ModelFormat } from './model';

export interface AxisChange {
  /** Changes, in place, the first three of every `width` numbers. */
  vectors<Values extends Numbers>(values: Values, width?: number, first?: number): Values;
  matrix(matrix: Matrix): Matrix;
}

/** Axis `i` of the result is axis `from[i]` of the input, times `signs[i]`. */
function axisChange(from: readonly number[], signs: readonly number[]): AxisChange {
  const [fromY, fromZ, signY, signZ] = [from[1], from[2], signs[1], signs[2]];
  return {
    vectors(values, width = 3, first = 0) {
      for (let at = first; at < values.length; at += width) {
        const y = values[at + fromY] * signY;
        values[at + 2] = values[at + fromZ] * signZ;
        values[at + 1] = y;
      }
      return values;
    },
    matrix: (matrix) =>
      matrix.map((_, cell) => {
        const [column, row] = [cell >> 2, cell & 3];
        return matrix[from[column] * 4 + from[row]] * signs[column] * signs[row];
      }),
  };
}

const UNCHANGED = axisChange([0, 1, 2, 3], [1, 1, 1, 1]);
/** Left-handed to right-handed and back. */
export const FLIP_Z = axisChange([0, 1, 2, 3], [1, 1, -1, 1]);
export const FROM_Z_UP = axisChange([0, 2, 1, 3], [1, 1, -1, 1]);
export const TO_Z_UP = axisChange([0, 2, 1, 3], [1, -1, 1, 1]);

export const FILE_AXES: Record<ModelFormat, { readonly toFile: AxisChange; readonly fromFile: AxisChange }> = {
  x: { toFile: FLIP_Z, fromFile: FLIP_Z },
  ase: { toFile: TO_Z_UP, fromFile: FROM_Z_UP },
  gltf: { toFile: UNCHANGED, fromFile: UNCHANGED },
};
