import { encode } from 'jpeg-js';
import { expect, test } from 'vitest';
import { convertImage } from '../images/convert';
import { decodeImage } from '../images/decode';
import { imageKind } from '../images/image';
import { DEFAULT_MATERIAL } from '../model/material';
import { EMPTY_MODEL } from '../model/model';
import { bmpOf, ddsOf, tgaOf } from '../testing/images';
import { gatherTextures } from './gather-textures';
import { TARGETS } from './targets';

const ROWS = [[[255, 0, 0, 255]], [[0, 10, 20, 128]]];

async function gathered(paths, files, rule, target) {
  const materials = paths.map((path, at) => ({ ...DEFAULT_MATERIAL, id: at + 1, maps: [{ slot: 'diffuse', path }] }));
  const losses = new Set();
  const model = await gatherTextures(
    { ...EMPTY_MODEL, materials },
    rule,
    target,
    async (path) => files[path] ?? 'missing',
    losses,
  );
  return {
    paths: model.materials.map(({ maps }) => maps[0].path),
    kinds: Object.fromEntries([...model.images].map(([name, bytes]) => [name, imageKind(bytes)])),
    losses: [...losses].join('\n'),
  };
}

test.each(['png', 'tga'])('an image keeps its pixels as %s', async (kind) => {
  const { width, height, data } = await decodeImage(await convertImage(bmpOf(ROWS, 4), kind), kind);
  expect([width, height, [...data]]).toEqual([1, 2, ROWS.flat(2)]);
  const grey = encode({ width: 1, height: 1, data: Uint8Array.of(128, 128, 128, 255) }).data;
  expect([...(await decodeImage(await convertImage(grey, kind), kind)).data]).toEqual([128, 128, 128, 255]);
});

test('copies get bare names, one for each image, and a missing texture keeps its path', async () => {
  const files = { 'C:\\a\\x.bmp': bmpOf(ROWS), 'a/X.BMP': bmpOf(ROWS), 'b/x.bmp': bmpOf(ROWS, 4), 'x.tga': tgaOf(ROWS) };
  expect(await gathered([...Object.keys(files), 'c/gone.bmp'], files, 'copy')).toEqual({
    paths: ['x.bmp', 'x.bmp', 'x_2.bmp', 'x.tga', 'c/gone.bmp'],
    kinds: { 'x.bmp': 'bmp', 'x_2.bmp': 'bmp', 'x.tga': 'tga' },
    losses: expect.stringMatching(/not found.*gone\.bmp/),
  });
});

test('only what the target does not read is converted, and a sphere map never', async () => {
  const files = { 'a.dds': ddsOf(4, 4, 'DXT1', Array(8).fill(0)), 'art/a.sph': bmpOf(ROWS), 'b.bmp': bmpOf(ROWS) };
  const paths = ['a.dds*art/a.sph', 'b.bmp'];
  expect((await gathered(paths, files, 'copy', TARGETS.mmd)).paths).toEqual(['a.png*a.sph', 'b.bmp']);
  expect((await gathered(paths, files, 'tga')).kinds).toEqual({ 'a.tga': 'tga', 'a.sph': 'bmp', 'b.tga': 'tga' });
});

test('a damaged image is listed, and the rest go on', async () => {
  const files = { 'bad.bmp': Uint8Array.of(66, 77, 0), 'good.bmp': bmpOf(ROWS) };
  expect(await gathered(Object.keys(files), files, 'png')).toMatchObject({
    paths: ['bad.bmp', 'good.png'],
    losses: expect.stringContaining('"bad.bmp" is left out'),
  });
});
