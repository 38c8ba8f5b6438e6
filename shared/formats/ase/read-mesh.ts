import { msg } from '../../language/translate';
import { FROM_Z_UP } from '../../model/axes';
import { IDENTITY, invert, isIdentity, type Matrix, normalMatrix, transformDirections } from '../../model/matrix';
import { type Attribute, type Mesh, triangleStarts } from '../../model/mesh';
import type { Id } from '../../model/model';
import type { AseRows, AseTag } from '../../model/native';
import { faceVectors, normalise } from '../../model/normals';
import type { Reading } from '../reading';
import { collapseBadFaces } from '../repairs';
import { FACE } from './lists';
import type { ParsedTag } from './parse';
import { childOf, childrenOf, kept, numberFrom, numberIn } from './tags';

const NO_ROWS: AseRows = { width: 4, values: new Float64Array(0) };
const MOST_MISSING_ROWS = 1 << 16;

/** Whether each row's first number is a place below `limit`, and not all the same one. */
function indexedCount({ width, values }: AseRows, limit: number): number | undefined {
  let highest = -1;
  for (let row = 0; row < values.length; row += width) {
    const index = values[row];
    if (!(index >= 0 && index < limit)) return undefined;
    if (index > highest) highest = index;
  }
  return Math.floor(highest) + 1 >= values.length / width ? Math.floor(highest) + 1 : undefined;
}

/** Three numbers from each row, at the place that the row gives or else in file order. */
export function tripletsOf(rows: AseRows = NO_ROWS): Float64Array {
  const { width, values } = rows;
  const count = indexedCount(rows, values.length / width + MOST_MISSING_ROWS);
  const out = new Float64Array((count ?? values.length / width) * 3);
  for (let row = 0, entry = 0; row < values.length; row += width, entry++) {
    const to = (count === undefined ? entry : values[row] | 0) * 3;
    out[to] = values[row + 1];
    out[to + 1] = values[row + 2];
    out[to + 2] = values[row + 3];
  }
  return out;
}

function cornersOf(rows: AseRows, faceCount: number): Uint32Array {
  const { width, values } = rows;
  const indexed = indexedCount(rows, faceCount) !== undefined;
  const corners = new Uint32Array(faceCount * 3);
  for (let row = 0, face = 0; row < values.length && face < faceCount; row += width, face++) {
    const to = (indexed ? values[row] | 0 : face) * 3;
    corners[to] = values[row + 1];
    corners[to + 1] = values[row + 2];
    corners[to + 2] = values[row + 3];
  }
  return corners;
}

function faceData(rows: AseRows, count: number): Pick<Mesh, 'faceMaterials' | 'smoothing' | 'visibleEdges'> {
  const { values } = rows;
  const indexed = indexedCount(rows, count) !== undefined;
  const [faceMaterials, faces, visibleEdges] = [new Uint32Array(count), new Uint32Array(count), new Uint8Array(count)];
  for (let row = 0, entry = 0; row < values.length; row += FACE.width, entry++) {
    const face = indexed ? values[row] | 0 : entry;
    faceMaterials[face] = Math.max(0, values[row + FACE.material]);
    faces[face] = values[row + FACE.smoothing];
    visibleEdges[face] = values[row + FACE.edges] & 7;
  }
  return { faceMaterials, visibleEdges, smoothing: { groupLists: rows.groupLists ?? [[]], faces } };
}

/** `world` is the node's matrix: the vertices are in world space, and stay so. */
export function readMesh(source: ParsedTag, id: Id, world: Matrix, reading: Reading): Mesh {
  const positions = FROM_Z_UP.vectors(tripletsOf(childOf(source, 'MESH_VERTEX_LIST')?.rows));
  const faceList = childOf(source, 'MESH_FACE_LIST');
  const faceRows = faceList?.rows ?? { ...NO_ROWS, width: FACE.width };
  const faceCount = faceRows.values.length / FACE.width;
  for (const [name, what, found, disagreement] of [
    [
      'MESH_NUMVERTEX',
      'vertex',
      positions.length / 3,
      msg("a mesh's vertex count disagrees with its list, which was followed instead."),
    ],
    ['MESH_NUMFACES', 'face', faceCount, msg("a mesh's face count disagrees with its list, which was followed instead.")],
  ] as const) {
    const declared = numberIn(source, name, found);
    reading.checkCount(declared, what, childOf(source, name)?.at ?? source.at);
    if (declared !== found && !source.cut) reading.notice(disagreement, source.at);
  }
  const faceStarts = triangleStarts(faceCount);
  const corners = cornersOf(faceRows, faceCount);
  collapseBadFaces(faceStarts, corners, positions.length / 3, 'vertex', reading, faceList?.at ?? source.at);

  const used = new Set<AseTag | undefined>([childOf(source, 'MESH_VERTEX_LIST'), faceList]);
  const channel = (holder: ParsedTag, meaning: 'uv' | 'colour', set: number): Attribute[] => {
    const [list, faces] = (meaning === 'uv' ? ['MESH_TVERTLIST', 'MESH_TFACELIST'] : ['MESH_CVERTLIST', 'MESH_CFACELIST']).map(
      (name) => childOf(holder, name),
    );
    const values = tripletsOf(list?.rows);
    const rows = faces?.rows?.values.length ? faces.rows : undefined;
    if (!list || values.length === 0 || (!rows && values.length !== positions.length)) return [];
    used.add(list).add(faces);
    if (rows && rows.values.length !== faceCount * rows.width)
      reading.notice(
        meaning === 'uv'
          ? msg('a mesh does not list texture vertices for exactly its faces.')
          : msg('a mesh does not list colours for exactly its faces.'),
        list.at,
      );
    const indices = rows && cornersOf(rows, faceCount);
    if (indices) collapseBadFaces(faceStarts, indices, values.length / 3, meaning, reading, list.at);
    return [{ meaning, set, width: 3, values, indices, vUp: meaning === 'uv' || undefined }];
  };
  const extraChannels = childrenOf(source, 'MESH_MAPPINGCHANNEL').filter((each) => numberFrom(each.args) >= 2);
  const attributes = [
    ...channel(source, 'uv', 0),
    ...extraChannels.flatMap((each) => channel(each, 'uv', numberFrom(each.args) - 1)),
    ...channel(source, 'colour', 0),
  ];

  const mesh: Mesh = {
    id,
    name: '',
    positions,
    offset: invert(world),
    faceStarts,
    corners,
    attributes,
    materials: [],
    ...faceData(faceRows, faceCount),
  };
  const normalList = childOf(source, 'MESH_NORMALS');
  const normals = normalList?.rows?.values.length
    ? readNormals(normalList.rows, mesh, world, (message) => reading.notice(message, normalList.at))
    : [];
  if (normalList?.rows?.values.length) used.add(normalList);
  const emptied = (tag: AseTag): AseTag => ({
    ...tag,
    rows: used.has(tag) ? undefined : tag.rows,
    children: tag.children?.map(emptied),
  });
  return { ...mesh, attributes: [...normals, ...attributes], ase: kept(emptied(source)) };
}

function readNormals(
  { values: rows, width }: AseRows,
  mesh: Mesh,
  world: Matrix,
  notice: (message: string) => void,
): Attribute[] {
  const { corners } = mesh;
  const values = new Float64Array((rows.length / width) * 3);
  const atCorner = new Int32Array(corners.length).fill(-1);
  const atFace = new Int32Array(corners.length / 3).fill(-1);
  const atVertex = new Int32Array(mesh.positions.length / 3).fill(-1);
  for (let row = 0, entry = 0, face = -1; row < rows.length; row += width, entry++) {
    for (let k = 0; k < 3; k++) values[entry * 3 + k] = rows[row + 2 + k];
    const index = rows[row + 1];
    if (rows[row] === 1) {
      face = index;
      atFace[face] = entry;
      continue;
    }
    atVertex[index] = entry;
    let corner = face * 3;
    while (corner < face * 3 + 3 && (corners[corner] !== index || atCorner[corner] >= 0)) corner++;
    if (corner < face * 3 + 3) atCorner[corner] = entry;
  }
  FROM_Z_UP.vectors(values);

  const faceIndices = new Uint32Array(corners.length);
  for (let corner = 0; corner < corners.length; corner++) {
    const ofFace = atFace[(corner / 3) | 0];
    faceIndices[corner] = ofFace;
    if (atCorner[corner] < 0) atCorner[corner] = atVertex[corners[corner]] >= 0 ? atVertex[corners[corner]] : ofFace;
    if (atCorner[corner] >= 0) continue;
    notice(msg('normals that do not cover their mesh were dropped.'));
    return [];
  }
  const indices = new Uint32Array(atCorner.buffer);
  const basis = basisOfNormals(values, indices, mesh, world, notice);
  const normals: Attribute = { meaning: 'normal', set: 0, width: 3, values, indices, basis };
  return atFace.includes(-1) ? [normals] : [normals, { ...normals, meaning: 'faceNormal', indices: faceIndices }];
}

const FACES_COMPARED = 2000;

/** 3ds Max writes normals in the node's space and Blender in the world's. The faces show which these are in. */
function basisOfNormals(
  values: Float64Array,
  indices: Uint32Array,
  mesh: Mesh,
  world: Matrix,
  notice: (message: string) => void,
): Matrix {
  const count = Math.min(FACES_COMPARED, indices.length / 3);
  const facing = normalise(faceVectors({ ...mesh, faceStarts: mesh.faceStarts.subarray(0, count + 1) }));
  const summed = new Float64Array(count * 3);
  for (let at = 0; at < count * 9; at++) summed[((at / 9) | 0) * 3 + (at % 3)] += values[indices[(at / 3) | 0] * 3 + (at % 3)];
  const agreement = (basis: Matrix): number =>
    transformDirections(summed, basis).reduce((sum, value, at) => sum + value * facing[at], 0) / count;

  const fromNode = normalMatrix(world);
  const [inNode, inWorld] = [agreement(fromNode), agreement(IDENTITY)];
  const useWorld =
    isIdentity(fromNode) || Math.abs(inWorld) > Math.abs(inNode) + 0.01 || (inNode < 0 && inWorld > -inNode - 0.01);
  const basis = useWorld ? IDENTITY : fromNode;
  if (!((useWorld ? inWorld : inNode) < -0.5)) return basis;
  notice(msg('normals that point into their faces are shown turned round.'));
  return basis.map((value, cell) => (cell < 12 ? -value : value));
}
