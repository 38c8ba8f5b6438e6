import fc from 'fast-check';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { blendOver, influencesOf } from '../../../shared/model/skin';
import { SkinBounds } from './skin-bounds';

const numbers = (length) => fc.array(fc.double({ min: -9, max: 9, noNaN: true }), { minLength: length, maxLength: length });
const [VERTICES, BONES] = [6, 3];

test('every vertex lies within the sphere, under any weights and any matrices, sheared ones too', () => {
  const property = fc.property(
    numbers(VERTICES * 3),
    numbers(VERTICES * BONES),
    numbers((BONES + 1) * 16),
    (points, weights, cells) => {
      const positions = Float64Array.from(points);
      const vertices = Uint32Array.from(Array(VERTICES).keys());
      const skin = Array.from({ length: BONES }, (_, bone) => ({ vertices, weights: weights.slice(bone * VERTICES) }));
      const influences = influencesOf({ positions, skin });
      const sphere = new SkinBounds(positions, influences, BONES + 1).around(Float64Array.from(cells));
      const matrices = Array.from({ length: BONES + 1 }, (_, joint) => cells.slice(joint * 16));
      const posed = blendOver(positions, influences, matrices);
      for (const vertex of vertices)
        expect(sphere.distanceToPoint(new Vector3().fromArray(posed, vertex * 3))).toBeLessThan(1e-9);
    },
  );
  fc.assert(property);
});

test('a joint that moves nothing does not widen it', () => {
  const positions = Float64Array.of(-3, 0, 0, 3, 8, 0);
  const influences = influencesOf({ positions, skin: [{ vertices: [0, 1], weights: [1, 1] }] });
  const moved = (x) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1];
  const { center, radius } = new SkinBounds(positions, influences, 2).around(Float64Array.of(...moved(10), ...moved(-99)));
  expect([...center, radius]).toEqual([10, 4, 0, 5]);
});
