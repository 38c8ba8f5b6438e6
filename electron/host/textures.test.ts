import { symlinkSync, writeFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { codecFor, spellingsOnDisk } from '../../shared/formats/encoding';
import { textOf } from '../../shared/testing/models';
import { scratch } from '../testing/scratch';
import { TextureFinder } from './textures';

const FILES = [
  'game/models/crate/Wood.BMP',
  'game/models/crate/Tex/iron.dds',
  'game/models/Textures/moss.tga',
  'game/models/barrel/hoop.png',
  'game/textures/wall/brick.tga',
  'far/away/sky.png',
  'far/away/keys.txt',
];
const tree = () => scratch(Object.fromEntries(FILES.map((path) => [path, path.split('/').at(-1)])));

async function find(at, name, folders = [], encoding = 'utf-8') {
  const found = await new TextureFinder(at('game/models/crate/crate.x'), folders).find(await spellingsOnDisk(name, encoding));
  return found && [textOf(found.bytes), found.isNearby];
}

test.each([
  ['wood.bmp', ['Wood.BMP', true]],
  ['.\\tex\\\\IRON.dds', ['iron.dds', true]],
  ['C:\\Documents and Settings\\me\\wood.bmp', ['Wood.BMP', true]],
  ['D:\\art\\iron.dds', ['iron.dds', true]],
  ['iron.tga', ['iron.dds', true]],
  ['..\\barrel\\hoop.png', ['hoop.png', true]],
  ['\\\\server\\share\\moss.tga', ['moss.tga', true]],
  ['//base/textures/wall/brick', ['brick.tga', false]],
  ['../../../far/away/sky.png', ['sky.png', false]],
  ['../../../far/away/keys.txt', null],
  ['hoop.png', null],
  ['gone.bmp', null],
])('%s gives %j', async (name, expected) => {
  expect(await find(tree(), name)).toEqual(expected);
});

test('a distant image is shown, but is fit to export only once its folder is chosen', async () => {
  const at = tree();
  expect(await find(at, at('far/away/sky.png'))).toEqual(['sky.png', false]);
  expect(await find(at, 'sky.png', [at('far')])).toEqual(['sky.png', true]);
});

test.skipIf(process.platform === 'win32')('a link is judged by where it leads', async () => {
  const at = tree();
  symlinkSync(at('far/away/keys.txt'), at('game/models/crate/a.png'));
  symlinkSync(at('far/away/sky.png'), at('game/models/crate/b.png'));
  expect([await find(at, 'a.png'), await find(at, 'b.png')]).toEqual([null, ['sky.png', false]]);
});

test('a texture is found when the encoding was guessed wrongly', async () => {
  const at = scratch({ 'game/models/crate/表.bmp': 'front' });
  const misread = (await codecFor('windows-1252')).decode(iconv.encode('表.bmp', 'shift_jis'));
  expect(await find(at, misread, [], 'windows-1252')).toEqual(['front', true]);
});

test.runIf(process.platform === 'linux')('a texture is found whose name on disk is in Shift-JIS', async () => {
  const at = tree();
  writeFileSync(Buffer.concat([Buffer.from(at('game/models/crate/')), iconv.encode('顔.png', 'shift_jis')]), 'face');
  expect(await find(at, '顔.png', [], 'shift_jis')).toEqual(['face', true]);
});
