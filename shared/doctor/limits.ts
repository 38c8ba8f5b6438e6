import { excesses, verticesPastLimit } from '../export/apply-target';
import { msg, t } from '../language/translate';
import { type Check, meshCheck } from './check';

export const vertexLimit = meshCheck((mesh, name, { target }) => {
  const most = target?.mostVertices;
  const count = target && verticesPastLimit(mesh, target);
  if (!most || !count) return undefined;
  const message = t('Mesh {{name}} has {{count}} vertices, and {{target}} indexes {{most}} at most.', {
    name,
    count: count.toLocaleString('en'),
    target: target.label,
    most: most.toLocaleString('en'),
  });
  return { message, fix: { label: msg('Split it'), operation: ['splitToVertices', most] } };
});

export const targetLimits: Check = ({ model, target }) =>
  target ? excesses(model, target).map((message) => ({ message, subjects: [] })) : [];
