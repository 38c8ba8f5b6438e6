// A mesh's numbers as tables, in its file's own axes and winding.

import type { Elements } from '../../../shared/edit/mesh/elements';
import { t } from '../../../shared/language/translate';
import { FILE_AXES } from '../../../shared/model/axes';
import { faceCount, isDirection, type Mesh, slotOfFace, vertexCount } from '../../../shared/model/mesh';
import { byId, type Model } from '../../../shared/model/model';
import { influencesOf, isSkinned, jointsOf } from '../../../shared/model/skin';
import { formatNumber } from '../../ui/parse-number';

export interface Table {
  readonly kind: Elements['kind'];
  readonly headings: readonly string[];
  readonly count: number;
  row(index: number): string[];
}

const COLUMNS: Readonly<Record<string, () => string>> = {
  normal: () => t('Normal', { context: 'vector' }),
  uv: () => t('UV'),
  colour: () => t('Colour'),
};
const spaced = (values: Iterable<number>): string => Array.from(values, formatNumber).join(', ');

function headingOf(meaning: string, isByCorner: boolean): string {
  const heading = COLUMNS[meaning]();
  return isByCorner ? t('{{heading}}, first corner', { heading }) : heading;
}

function vertices(mesh: Mesh, { format }: Model): Table {
  const shown = mesh.attributes.filter(({ meaning, set }) => meaning in COLUMNS && set === 0);
  const someCorner = new Int32Array(vertexCount(mesh)).fill(-1);
  for (let corner = mesh.corners.length - 1; corner >= 0; corner--) someCorner[mesh.corners[corner]] = corner;
  const inFile = (values: Float64Array): Float64Array => FILE_AXES[format].toFile.vectors(values.slice(0, 3));
  return {
    kind: 'vertices',
    headings: [t('Position'), ...shown.map(({ meaning, indices }) => headingOf(meaning, !!indices))],
    count: vertexCount(mesh),
    row: (vertex) => [
      spaced(inFile(mesh.positions.subarray(vertex * 3))),
      ...shown.map((attribute) => {
        const at = attribute.indices ? attribute.indices[someCorner[vertex]] : vertex;
        const entry = attribute.values.subarray(at * attribute.width, (at + 1) * attribute.width);
        return entry.length ? spaced(isDirection(attribute) ? inFile(entry) : entry) : '';
      }),
    ],
  };
}

function faces(mesh: Mesh, { format, materials }: Model): Table {
  return {
    kind: 'faces',
    headings: [t('Vertices'), t('Material')],
    count: faceCount(mesh),
    row(face) {
      const [first, ...rest] = mesh.corners.subarray(mesh.faceStarts[face], mesh.faceStarts[face + 1]);
      const slot = slotOfFace(mesh, face);
      const material = byId(materials).get(mesh.materials[slot]);
      return [[first, ...(format === 'x' ? rest.reverse() : rest)].join(', '), material ? `${slot} ${material.name}` : ''];
    },
  };
}

function weights(mesh: Mesh, { frames }: Model): Table {
  const { starts, joints, weights: shares } = influencesOf(mesh);
  const names = jointsOf(mesh, null).map(({ frame }) => byId(frames).get(frame ?? 0)?.name ?? t('(no bone)'));
  return {
    kind: 'vertices',
    headings: [t('Bones and weights')],
    count: isSkinned(mesh) ? vertexCount(mesh) : 0,
    row: (vertex) => [
      Array.from(
        joints.subarray(starts[vertex], starts[vertex + 1]),
        (joint, k) => `${names[joint]} ${formatNumber(shares[starts[vertex] + k])}`,
      ).join('  ·  '),
    ],
  };
}

export const TABLES = { vertices, faces, weights };
