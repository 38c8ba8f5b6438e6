import { excesses, verticesPastLimit } from '../export/apply-target';
import { type Check, meshCheck } from './check';

export const vertexLimit = meshCheck((mesh, { target }) => {
  const most = target?.mostVertices;
  const count = target && verticesPastLimit(mesh, target);
  if (!most || !count) return undefined;
  const message = `has ${count.toLocaleString('en')} vertices, and ${target.label} indexes ${most.toLocaleString('en')} at most.`;
  return { message, fix: { label: 'Split it', operation: ['splitToVertices', most] } };
});

export const targetLimits: Check = ({ model, target }) =>
  target ? excesses(model, target).map((message) => ({ message, subjects: [] })) : [];
