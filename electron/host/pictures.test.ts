import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scratch } from '../testing/scratch';
import { listFolder } from './folders';
import { createPictureHost, PICTURE_ARGUMENTS } from './pictures';

const bytes = Uint8Array.of(1, 2, 3);

test('pictures and videos are written and listed, and nothing else is written', async () => {
  const path = scratch({ 'duck.x': 'model', 'samples/duck.png': 'texture' });
  const host = createPictureHost(path('samples'));
  for (const name of ['a.png', 'b.MP4', 'c.webm']) await host.writePicture(path(name), bytes);
  expect((await listFolder(path())).entries.map(({ name }) => name)).toEqual(['samples', 'a.png', 'b.MP4', 'c.webm', 'duck.x']);
  expect([...readFileSync(path('c.webm'))]).toEqual([1, 2, 3]);
  await expect(host.writePicture(path('duck.x'), bytes)).rejects.toThrow('not a .png');
  await expect(host.writePicture(path('samples/duck.png'), bytes)).rejects.toThrow('samples');
  expect(['duck.x', 'samples/duck.png'].map((name) => readFileSync(path(name), 'utf8'))).toEqual(['model', 'texture']);
});

test('frames always get a new folder', async () => {
  const path = scratch({ 'walk/walk_0001.png': 'earlier', walk_2: 'a file' });
  const host = createPictureHost(path('samples'));
  const made = await Promise.all([1, 2].map(() => host.makeFrameFolder(path(), 'walk')));
  expect(made.sort()).toEqual([path('walk_3'), path('walk_4')]);
  expect(made.map((folder) => readdirSync(folder))).toEqual([[], []]);
  await expect(host.makeFrameFolder(path('missing'), 'walk')).rejects.toThrow();
});

test.each(['', '..', '../out', 'a/b'])('"%s" is refused as the name of a folder of frames', (name) => {
  expect(PICTURE_ARGUMENTS.makeFrameFolder.safeParse(['parent', name]).success).toBe(false);
});
