import { engineVertexCount } from '../edit/mesh/split';
import { excesses } from '../export/apply-target';
import { type Check, meshCheck } from './check';

export const vertexLimit = meshCheck((mesh, { target }) => {
  const most = target?.mostVertices;
  const count = most && mesh.corners.length + mesh.positions.length / 3 > most ? engineVertexCount(mesh) : 0;
  if (!most || count <= most) return undefined;
  const message = `has ${count.toLocaleString('en')} vertices, and ${target.label} indexes ${most.toLocaleString('en')} at most.`;
  return { message, fix: { label: 'Split it', operation: ['splitToVertices', most] } };
});

export const targetLimits: Check = ({ model, target }) =>
  target ? excesses(model, target).map((message) => ({ message, subjects: [] })) : [];
