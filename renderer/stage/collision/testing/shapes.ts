import { type BufferGeometry, Vector3 } from 'three';
import type { Triangles } from '../sample-surface';

export function trianglesOf({ attributes, index }: BufferGeometry): Triangles {
  return { positions: Float64Array.from(attributes.position.array), corners: Uint32Array.from(index.array) };
}

export function pointsIn(numbers: ArrayLike<number>): Vector3[] {
  return Array.from({ length: numbers.length / 3 }, (_, at) => new Vector3().fromArray(numbers, at * 3));
}
