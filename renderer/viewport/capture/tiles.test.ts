import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tilesOf } from './tiles';

test('a picture that fits is one tile', () => {
  const whole = { x: 0, y: 0, width: 4096, height: 10 };
  expect(tilesOf(whole, 4096, 500)).toEqual([{ drawn: whole, kept: whole }]);
});

test('tiles cover a picture once, fit the GPU, share one size, and overlap wherever the picture goes on', () => {
  const side = fc.integer({ min: 1, max: 32_000 });
  fc.assert(
    fc.property(side, side, fc.constantFrom(4096, 8192), fc.nat(1600), (width, height, longest, overlap) => {
      const tiles = tilesOf({ width, height }, longest, overlap);
      expect(tiles.reduce((sum, { kept }) => sum + kept.width * kept.height, 0)).toBe(width * height);
      for (const [start, length, whole] of [
        ['x', 'width', width],
        ['y', 'height', height],
      ]) {
        const edges = (of) => [...new Set(tiles.map(({ kept }) => of(kept)))];
        expect([...edges((kept) => kept[start]), whole]).toEqual([0, ...edges((kept) => kept[start] + kept[length])]);
        const isSound = ({ drawn, kept }) =>
          drawn[length] === tiles[0].drawn[length] &&
          drawn[length] <= longest &&
          drawn[start] >= 0 &&
          drawn[start] <= Math.max(0, kept[start] - overlap) &&
          drawn[start] + drawn[length] <= whole &&
          drawn[start] + drawn[length] >= Math.min(whole, kept[start] + kept[length] + overlap);
        expect(tiles.filter((tile) => !isSound(tile))).toEqual([]);
      }
    }),
  );
});
