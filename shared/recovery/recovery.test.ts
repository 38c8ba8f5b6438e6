import { readFileSync } from 'node:fs';
import { encode } from '@msgpack/msgpack';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EMPTY_MODEL } from '../model/model';
import { ARM_X, CRANE_ASE, open, write } from '../testing/models';
import { randomModel } from '../testing/random-model';
import { packWork, unpackWork } from './recovery';

const workOf = (model, name = 'a.x') => ({ model, file: { name, home: null, sourcePath: null }, notices: ['a notice'] });

test('any model comes back exactly', () => {
  fc.assert(fc.property(randomModel, (model) => void expect(unpackWork(packWork(workOf(model)))).toEqual(workOf(model))));
});

test('unreadable names, odd numbers, parts of buffers, images and sharing come back too', () => {
  const points = new Float64Array([9, -0, Number.NaN, 1e-320, 9]).subarray(1, 4);
  const name = `${'鴨🦆'.repeat(40)}\udc83\\`;
  const frame = { name, matrix: [-0, Infinity, Number.NaN], shape: { lines: [{ points }, { points }] } };
  const work = workOf({ ...EMPTY_MODEL, frames: [frame], images: new Map([[name, Uint8Array.of(1, 2)]]) }, name);
  const back = unpackWork(packWork(work));
  expect(back).toEqual(work);
  const [first, second] = back.model.frames[0].shape.lines;
  expect(first.points).toBe(second.points);
});

test.each([
  ['arm.x', ARM_X, 'x'],
  ['crane.ase', CRANE_ASE, 'ase'],
])('the version 1 file of %s opens whole', async (name, source, format) => {
  const { model, file } = unpackWork(readFileSync(new URL(`version-1/${name}.recovery`, import.meta.url)));
  expect(file).toEqual({ name, home: { path: name, format }, sourcePath: name, stamp: '1 2' });
  for (const each of ['x', 'ase'])
    expect(await write(model, { format: each })).toEqual(await write(await open(source), { format: each }));
});

test('a cut file and a later one each say so', () => {
  expect(() => unpackWork(packWork(workOf(EMPTY_MODEL)).subarray(0, 40))).toThrow('damaged');
  expect(() => unpackWork(encode({ version: 2 }))).toThrow('from a later Ahiru');
});
