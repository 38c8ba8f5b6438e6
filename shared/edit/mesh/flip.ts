import { joinRuns } from '../../formats/number-pool';
import { reverseFaces } from '../../model/faces';
import type { Attribute, Mesh } from '../../model/mesh';
import { faceOfCorners } from '../../model/normals';
import { compact, gather } from '../../model/vertices';
import { tidy } from '../tidy';

/** Turns faces over, with their normals. All of them, unless `faces` says which. */
export function flipFaces(mesh: Mesh, faces?: Uint32Array): Mesh {
  const reversed = reverseFaces(mesh);
  const isNormal = ({ meaning }: Attribute): boolean => meaning === 'normal';
  const negated = ({ values, width }: Attribute): Float64Array => values.map((value, at) => (at % width < 3 ? -value : value));
  if (!faces)
    return {
      ...reversed,
      attributes: reversed.attributes.map((each) => (isNormal(each) ? { ...each, values: negated(each) } : each)),
    };

  const chosen = new Set(faces);
  const faceOf = faceOfCorners(mesh);
  const mixed = (kept: Uint32Array, turned: Uint32Array, shift = 0): Uint32Array =>
    kept.map((entry, corner) => (chosen.has(faceOf[corner]) ? turned[corner] + shift : entry));
  const attributes = mesh.attributes.map((each, at) => {
    const [kept, turned] = [each.indices ?? mesh.corners, reversed.attributes[at].indices ?? reversed.corners];
    if (!isNormal(each)) return each.indices ? { ...each, indices: mixed(kept, turned) } : each;
    const count = each.values.length / each.width;
    const used = compact(mixed(kept, turned, count), count * 2);
    return { ...each, indices: used.indices, values: gather(joinRuns([each.values, negated(each)]), each.width, used.kept) };
  });
  const visibleEdges = mesh.visibleEdges?.map((bits, face) =>
    chosen.has(face) ? (reversed.visibleEdges?.[face] ?? bits) : bits,
  );
  return { ...mesh, corners: mixed(mesh.corners, reversed.corners), attributes, visibleEdges };
}

/** Turns the main UVs upside down. */
export function flipV(mesh: Mesh): Mesh {
  const flipped = ({ values, width }: Attribute): Float64Array =>
    tidy(values.map((value, at) => (at % width === 1 ? 1 - value : value)));
  return {
    ...mesh,
    attributes: mesh.attributes.map((each) =>
      each.meaning === 'uv' && each.set === 0 ? { ...each, values: flipped(each) } : each,
    ),
  };
}
