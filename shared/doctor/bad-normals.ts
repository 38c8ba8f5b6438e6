import { counted } from '../formats/errors';
import { IDENTITY, transformDirections } from '../model/matrix';
import { attributeOf, faceCount } from '../model/mesh';
import { faceVectors } from '../model/normals';
import { counting } from '../model/vertices';
import { meshCheck } from './check';

/** Smoothing bends a normal, but never this far past its own face. */
const LEAST_AGREEMENT = -0.5;

export const badNormals = meshCheck((mesh) => {
  const normals = attributeOf(mesh, 'normal');
  if (!normals || normals.width < 3) return undefined;
  const { width } = normals;
  const values = transformDirections(normals.values, normals.basis ?? IDENTITY, width);
  const facing = transformDirections(faceVectors(mesh), IDENTITY);
  const entries = normals.indices ?? mesh.corners;
  const indices = counting(faceCount(mesh)).filter((face) => {
    if (!facing[face * 3] && !facing[face * 3 + 1] && !facing[face * 3 + 2]) return false;
    let agreement = 0;
    for (let corner = mesh.faceStarts[face]; corner < mesh.faceStarts[face + 1]; corner++) {
      const at = entries[corner] * width;
      if (!values[at] && !values[at + 1] && !values[at + 2]) return true;
      for (let k = 0; k < 3; k++) agreement += values[at + k] * facing[face * 3 + k];
    }
    return agreement < LEAST_AGREEMENT * (mesh.faceStarts[face + 1] - mesh.faceStarts[face]);
  });
  if (indices.length === 0) return undefined;
  const message = `has ${counted(indices.length, 'face')} whose normals are zero or point backwards.`;
  return {
    message,
    elements: { kind: 'faces', indices },
    fix: { label: 'Recompute normals', operation: ['recomputeNormals', 60] },
  };
});
