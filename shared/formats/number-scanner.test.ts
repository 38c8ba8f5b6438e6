import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, textOf } from '../testing/models';
import { ByteWriter } from './byte-writer';
import { NumberScanner } from './number-scanner';
import { Reading } from './reading';

function scan(text, decimalMark = 46) {
  const bytes = bytesOf(text);
  const out = new Float64Array(100);
  return [...out.subarray(0, new NumberScanner(bytes, [32], decimalMark, new Reading(bytes, 'line', {})).scan(out, 0, 100))];
}

function print(value, precision) {
  const out = new ByteWriter();
  out.decimal(value, 6, precision);
  return textOf(out.finish());
}

const digits = (minLength) => fc.string({ unit: fc.constantFrom(...'0123456789'), minLength, maxLength: 12 });
const spelt = fc
  .tuple(fc.constantFrom('', '-', '+'), digits(1), fc.option(digits(0)), fc.constantFrom('', '', '', 'e-005', 'E+3'))
  .map(([sign, whole, part, exponent]) => sign + whole + (part === null ? '' : `.${part}`) + exponent);

test('reads exactly what Number does, in the middle of a file and at its end', () => {
  fc.assert(
    fc.property(fc.array(spelt, { minLength: 1, maxLength: 20 }), (words) => {
      expect(scan(words.join(' '))).toEqual(words.map(Number));
      expect(scan(words.join(' ').replaceAll('.', ','), 44)).toEqual(words.map(Number));
    }),
    { numRuns: 2000 },
  );
});

test('reads DWORDs up to and past 32 bits', () => {
  expect(scan('4199999999 4294967295 4294967296 9999999999 1 1 1 1 1 1')).toEqual([
    4199999999, 4294967295, 4294967296, 9999999999, 1, 1, 1, 1, 1, 1,
  ]);
});

test('reads what C libraries print for NaN and infinity as 0, and stops at a word', () => {
  expect(scan('-1.#IND00 1.#QNAN0 -nan(ind) inf .5 normal 7')).toEqual([0, 0, 0, 0, 0.5]);
});

test('prints every double so that it reads back, with no exponent', () => {
  fc.assert(
    fc.property(
      fc.oneof(
        fc.double({ noNaN: true, noDefaultInfinity: true }),
        fc.double({ min: -1e4, max: 1e4, noNaN: true }),
        spelt.map(Number),
      ),
      (value) => {
        expect(print(value, 'exact')).toMatch(/^-?\d+\.\d{6,}$/);
        expect(scan(print(value, 'exact'))[0] + 0).toBe(value + 0);
        const single = Math.fround(value);
        if (Number.isFinite(single)) expect(Math.fround(Number(print(single, 'single'))) + 0).toBe(single + 0);
      },
    ),
    { numRuns: 2000 },
  );
  expect([print(Math.fround(0.1), 'single'), print(-1.5e-7, 'exact'), print(-0, 'exact')]).toEqual([
    '0.100000',
    '-0.00000015',
    '0.000000',
  ]);
});
