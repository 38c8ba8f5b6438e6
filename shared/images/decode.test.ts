import { decode, encode } from 'fast-png';
import { expect, test } from 'vitest';
import { bmpOf, ddsOf, tgaOf } from '../testing/images';
import { decodeImage } from './decode';
import { alphaKind, imageKind } from './image';
import { toWebImage } from './web-image';

const [RED, GREEN, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
const pixelsOf = async (bytes) => [...(await decodeImage(bytes, imageKind(bytes))).data];

test.each([
  ['24-bit BMP', bmpOf([[RED], [BLUE]]), [RED, BLUE]],
  ['32-bit BMP', bmpOf([[RED], [CLEAR]], 4), [RED, CLEAR]],
  ['32-bit BMP with unused alpha', bmpOf([[[255, 0, 0, 0]]], 4), [RED]],
  [
    'TGA',
    tgaOf([
      [RED, GREEN],
      [BLUE, CLEAR],
    ]),
    [RED, GREEN, BLUE, CLEAR],
  ],
  ['DXT1 with a hole', ddsOf(2, 2, 'DXT1', [0x1f, 0, 0, 0xf8, 0b0001, 0b1101, 0, 0]), [RED, BLUE, RED, CLEAR]],
  ['DXT5', ddsOf(1, 1, 'DXT5', [128, 0, 0, 0, 0, 0, 0, 0, 0xe0, 7, 0, 0, 0, 0, 0, 0]), [[0, 255, 0, 128]]],
  ['16-bit DDS', ddsOf(2, 1, [16, 0xf00, 0xf0, 0xf, 0xf000], [0, 0xff, 0x0f, 0x80]), [RED, [0, 0, 255, 136]]],
  ['grey PNG with alpha', encode({ width: 1, height: 1, channels: 2, data: Uint8Array.of(9, 7) }), [[9, 9, 9, 7]]],
])('decodes %s, top row first', async (_, bytes, pixels) => {
  expect(await pixelsOf(bytes)).toEqual(pixels.flat());
});

test('tells cut-outs from soft alpha', () => {
  const kindOf = (...alphas) =>
    alphaKind({ width: alphas.length, height: 1, data: Uint8Array.from(alphas.flatMap((alpha) => [0, 0, 0, alpha])) });
  expect([kindOf(255, 250), kindOf(0, 0, 0, 128, 255), kindOf(128, 255)]).toEqual(['opaque', 'mask', 'blend']);
});

test('other formats become PNG for glTF', async () => {
  expect([...decode((await toWebImage(tgaOf([[GREEN]]))).bytes).data]).toEqual(GREEN);
});

test('an image that claims to be huge, or is cut short, is refused', async () => {
  await expect(pixelsOf(ddsOf(60000, 60000, 'DXT1', []))).rejects.toThrow('past the limit');
  await expect(pixelsOf(ddsOf(64, 64, 'DXT1', []))).rejects.toThrow('cut short');
});
