import { expect, test } from 'vitest';
import { parseNumber } from './parse-number';

test.each([
  ['1.5', 1.5],
  [' -0,25 ', -0.25],
  ['－１２。５', -12.5],
  ['1e3', 1000],
  ['', undefined],
  ['1,234.5', undefined],
  ['0x10', undefined],
])('%j is %s', (text, value) => expect(parseNumber(text)).toBe(value));
