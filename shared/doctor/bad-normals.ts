import { mirroredMeshes } from '../edit/mesh/mirrored';
import { msg, tn } from '../language/translate';
import { IDENTITY, transformDirections } from '../model/matrix';
import { attributeOf, faceCount, type Mesh } from '../model/mesh';
import { faceVectors } from '../model/normals';
import { counting } from '../model/vertices';
import { type Check, type Finding, meshCheck } from './check';

/** Smoothing bends a face's normals, but never all of them this far past it. */
const LEAST_AGREEMENT = -0.5;

export const badNormals: Check = (patient) => {
  const mirrored = mirroredMeshes(patient.model);
  return meshCheck((mesh, name) => findingFor(mesh, name, mirrored.has(mesh.id) ? -1 : 1))(patient);
};

function findingFor(mesh: Mesh, name: string, sign: number): Omit<Finding, 'subjects'> | undefined {
  const normals = attributeOf(mesh, 'normal');
  if (!normals || normals.width < 3) return undefined;
  const { width } = normals;
  const values = transformDirections(normals.values, normals.basis ?? IDENTITY, width);
  const facing = transformDirections(faceVectors(mesh), IDENTITY);
  const entries = normals.indices ?? mesh.corners;
  const indices = counting(faceCount(mesh)).filter((face) => {
    if (!facing[face * 3] && !facing[face * 3 + 1] && !facing[face * 3 + 2]) return false;
    let best = -1;
    for (let corner = mesh.faceStarts[face]; corner < mesh.faceStarts[face + 1]; corner++) {
      const at = entries[corner] * width;
      if (!values[at] && !values[at + 1] && !values[at + 2]) return true;
      let agreement = 0;
      for (let k = 0; k < 3; k++) agreement += values[at + k] * facing[face * 3 + k] * sign;
      best = Math.max(best, agreement);
    }
    return best < LEAST_AGREEMENT;
  });
  if (indices.length === 0) return undefined;
  const message = tn(
    indices.length,
    'Mesh {{name}} has {{count}} face whose normals are zero or point backwards.',
    'Mesh {{name}} has {{count}} faces whose normals are zero or point backwards.',
    { name },
  );
  return {
    message,
    elements: { kind: 'faces', indices },
    fix: { label: msg('Recompute normals'), operation: ['recomputeNormals', 60] },
  };
}
