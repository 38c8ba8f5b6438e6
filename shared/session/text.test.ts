import fc from 'fast-check';
import { expect, test } from 'vitest';
import { name } from './protocol';
import { distinctName, nameKey, plainLine } from './text';

test('a line loses what would deceive, and keeps every script', () => {
  expect(plainLine(' a\r\n\tb\u202e\u0007c\u3164 ')).toBe('a b c');
  expect(plainLine(`e${'\u0301'.repeat(50)}`)).toHaveLength(5);
  for (const text of ['あひる', '오리', '👩‍👩‍👧', 'بطة', '<b>{{name}}</b>']) expect(plainLine(text)).toBe(text);
});

test('what the host has cleaned, a guest accepts unchanged', () => {
  const awkward = fc.constantFrom('a', 'Ａ', ' ', '\n', '\u200b', '\u200d', '\u0301', '\ud83e', '🦆', '\u202e');
  const names = fc.string({ unit: awkward, maxLength: 32, size: 'max' });
  const property = fc.property(names, (typed) => {
    const { data: wanted } = name.safeParse(typed);
    fc.pre(wanted !== undefined);
    const taken: string[] = [];
    for (let count = 0; count < 12; count++) taken.push(distinctName(wanted, taken, 32));
    expect(taken.map((each) => name.parse(each))).toEqual(taken);
    expect(new Set(taken.map(nameKey)).size).toBe(12);
  });
  fc.assert(property);
});
