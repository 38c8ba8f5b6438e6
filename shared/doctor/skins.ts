import { counted, listed } from '../formats/errors';
import { vertexCount } from '../model/mesh';
import { isSkinned } from '../model/skin';
import { counting } from '../model/vertices';
import { meshCheck } from './check';

export const weights = meshCheck((mesh) => {
  if (!isSkinned(mesh)) return undefined;
  const totals = new Float64Array(vertexCount(mesh));
  for (const bone of mesh.skin ?? []) for (const [at, vertex] of bone.vertices.entries()) totals[vertex] += bone.weights[at];
  const where = (isBad: (total: number) => boolean): Uint32Array =>
    counting(totals.length).filter((vertex) => isBad(totals[vertex]));
  const unweighted = where((total) => !(total > 0));
  const indices = unweighted.length ? unweighted : where((total) => Math.abs(total - 1) > 0.01);
  if (indices.length === 0) return undefined;
  const message = `has ${counted(indices.length, 'vertex', 'vertices')} ${unweighted.length ? 'with no weight' : 'whose weights do not sum to 1'}.`;
  return {
    message,
    elements: { kind: 'vertices', indices },
    fix: { label: unweighted.length ? 'Weight like their neighbours' : 'Normalise', operation: ['fillWeights'] },
  };
});

export const missingBones = meshCheck(({ skin = [] }) => {
  const names = skin.filter(({ frame }) => frame === null).map(({ frameName }) => frameName);
  return names.length
    ? { message: `has bones with no frame: ${listed(names)}.`, fix: { label: 'Drop them', operation: ['dropMissingBones'] } }
    : undefined;
});
