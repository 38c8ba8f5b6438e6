import { degenerateFaces as find } from '../edit/mesh/elements';
import { msg, tn } from '../language/translate';
import { meshCheck } from './check';

export const degenerateFaces = meshCheck((mesh, name) => {
  const indices = find(mesh);
  if (indices.length === 0) return undefined;
  return {
    message: tn(
      indices.length,
      'Mesh {{name}} has {{count}} face with no area.',
      'Mesh {{name}} has {{count}} faces with no area.',
      { name },
    ),
    elements: { kind: 'faces', indices },
    fix: { label: msg('Remove them'), operation: ['dropDegenerateFaces'] },
  };
});
