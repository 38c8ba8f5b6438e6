import { degenerateFaces as find } from '../edit/mesh/elements';
import { counted } from '../formats/errors';
import { meshCheck } from './check';

export const degenerateFaces = meshCheck((mesh) => {
  const indices = find(mesh);
  if (indices.length === 0) return undefined;
  return {
    message: `has ${counted(indices.length, 'face')} with no area.`,
    elements: { kind: 'faces', indices },
    fix: { label: 'Remove them', operation: ['dropDegenerateFaces'] },
  };
});
