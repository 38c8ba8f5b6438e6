import { type Matrix, nearlyEqual } from '../../model/matrix';
import type { Id, Model } from '../../model/model';
import { changePart } from '../parts';

/** Drops the noise that trigonometry leaves in the last digits, which a text file would show. */
export function tidyMatrix(matrix: Matrix): Matrix {
  return matrix.map((value) => (Math.abs(value) < 1e-12 ? 0 : Number(value.toPrecision(9))));
}

export function setFrameMatrix(model: Model, id: Id, matrix: Matrix): Model {
  return changePart(model, 'frames', id, (frame) =>
    nearlyEqual(frame.matrix, matrix) ? frame : { ...frame, matrix: tidyMatrix(matrix) },
  );
}
