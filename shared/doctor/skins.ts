import { listed } from '../formats/errors';
import { msg, t, tn } from '../language/translate';
import { vertexCount } from '../model/mesh';
import { isSkinned } from '../model/skin';
import { counting } from '../model/vertices';
import { meshCheck } from './check';

export const weights = meshCheck((mesh, name) => {
  if (!isSkinned(mesh)) return undefined;
  const totals = new Float64Array(vertexCount(mesh));
  for (const bone of mesh.skin ?? []) for (const [at, vertex] of bone.vertices.entries()) totals[vertex] += bone.weights[at];
  const where = (isBad: (total: number) => boolean): Uint32Array =>
    counting(totals.length).filter((vertex) => isBad(totals[vertex]));
  const unweighted = where((total) => !(total > 0));
  const indices = unweighted.length ? unweighted : where((total) => Math.abs(total - 1) > 0.01);
  if (indices.length === 0) return undefined;
  const message = unweighted.length
    ? tn(
        indices.length,
        'Mesh {{name}} has {{count}} vertex with no weight.',
        'Mesh {{name}} has {{count}} vertices with no weight.',
        { name },
      )
    : tn(
        indices.length,
        'Mesh {{name}} has {{count}} vertex whose weights do not sum to 1.',
        'Mesh {{name}} has {{count}} vertices whose weights do not sum to 1.',
        { name },
      );
  return {
    message,
    elements: { kind: 'vertices', indices },
    fix: { label: unweighted.length ? msg('Weight like their neighbours') : msg('Normalise'), operation: ['fillWeights'] },
  };
});

export const missingBones = meshCheck(({ skin = [] }, name) => {
  const names = skin.filter(({ frame }) => frame === null).map(({ frameName }) => frameName);
  return names.length
    ? {
        message: t('Mesh {{name}} has bones with no frame: {{names}}.', { name, names: listed(names) }),
        fix: { label: msg('Drop them'), operation: ['dropMissingBones'] },
      }
    : undefined;
});
