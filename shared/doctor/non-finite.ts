import { meshCheck } from './check';

const LARGEST_FLOAT = 3e38;

export const nonFinite = meshCheck(({ positions, attributes }) => {
  const lists = [positions, ...attributes.filter(({ meaning }) => meaning !== 'colour').map(({ values }) => values)];
  if (lists.every((values) => values.every((value) => Math.abs(value) <= LARGEST_FLOAT))) return undefined;
  return {
    message: 'has numbers that are not finite as 32-bit floats.',
    fix: { label: 'Set them to 0', operation: ['zeroNonFinite'] },
  };
});
