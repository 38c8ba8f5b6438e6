import { type Mesh as GltfMesh, Primitive } from '@gltf-transform/core';
import type { Transform } from '@gltf-transform/extensions';
import { t } from '../../language/translate';
import { type Attribute, type Bone, type Meaning, type Mesh, triangleStarts } from '../../model/mesh';
import type { Id } from '../../model/model';
import { resized } from '../../model/surface';
import { counting } from '../../model/vertices';
import { joinRuns } from '../number-pool';
import type { Reading } from '../reading';
import { collapseBadFaces } from '../repairs';
import { toGamma } from './colours';
import { valuesOf } from './open';

export interface MeshContext {
  readonly reading: Reading;
  readonly leftOut: Set<string>;
  materialOf(primitive: Primitive): Id;
}

const { TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } = Primitive.Mode;
const ATTRIBUTES: readonly (readonly [name: string, meaning: Meaning, set: number, width: number, fill: number])[] = [
  ['NORMAL', 'normal', 0, 3, 0],
  ...[0, 1, 2, 3, 4, 5, 6, 7].map((set) => [`TEXCOORD_${set}`, 'uv', set, 2, 0] as const),
  ['COLOR_0', 'colour', 0, 4, 1],
];

function trianglesOf(primitive: Primitive, vertexCount: number): Uint32Array {
  const given = primitive.getIndices()?.getArray();
  const indices = given ? new Uint32Array(given) : counting(vertexCount);
  if (primitive.getMode() === TRIANGLES) return indices.subarray(0, indices.length - (indices.length % 3));
  const cornersOf = (at: number): number[] =>
    primitive.getMode() === TRIANGLE_FAN ? [at + 1, at + 2, 0] : [at, at + 1 + (at % 2), at + 2 - (at % 2)];
  return Uint32Array.from(Array.from(indices.subarray(2), (_, at) => cornersOf(at).map((corner) => indices[corner])).flat());
}

function attributeValues(
  primitive: Primitive,
  [name, meaning, set, width, fill]: (typeof ATTRIBUTES)[number],
  count: number,
): Float64Array {
  const accessor = primitive.getAttribute(name);
  const given = accessor ? valuesOf(accessor) : new Float64Array(0);
  const values = resized(
    { meaning, set, width: accessor?.getElementSize() ?? 0, values: given },
    Math.min(count, accessor?.getCount() ?? 0),
    width,
    fill,
  );
  const all = new Float64Array(count * width).fill(fill);
  all.set(meaning === 'colour' ? values.map((value, at) => (at % 4 < 3 ? toGamma(value) : value)) : values);
  const transform = name === 'TEXCOORD_0' && transformOf(primitive);
  if (!transform) return all;
  const [[left, top], [across, down], angle] = [transform.getOffset(), transform.getScale(), transform.getRotation()];
  return all.map((_, at) => {
    const [u, v] = [all[at & ~1] * across, all[at | 1] * down];
    return at % 2 ? top - Math.sin(angle) * u + Math.cos(angle) * v : left + Math.cos(angle) * u + Math.sin(angle) * v;
  });
}

function transformOf(primitive: Primitive): Transform | null | undefined {
  return primitive.getMaterial()?.getBaseColorTextureInfo()?.getExtension<Transform>('KHR_texture_transform');
}

/** All of a mesh's primitives as one mesh. `joints` are its skin's bones, as yet without weights. */
export function readMesh(
  source: GltfMesh,
  id: Id,
  joints: readonly Omit<Bone, 'vertices' | 'weights'>[] | undefined,
  context: MeshContext,
): Mesh {
  const primitives = source.listPrimitives().filter((each) => {
    const drawn = [TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN].includes(each.getMode());
    if (!drawn) context.leftOut.add(t('points and lines'));
    if (each.listTargets().length) context.leftOut.add(t('morph targets'));
    if (each.getAttribute('TANGENT')) context.leftOut.add(t('tangents'));
    return drawn && each.getAttribute('POSITION')?.getElementSize() === 3;
  });

  // Primitives that differ only in their indices and material share their vertices.
  const blocks: { primitive: Primitive; first: number; count: number }[] = [];
  const parts = primitives.map((primitive) => {
    const shares = (other: Primitive): boolean =>
      transformOf(other) === transformOf(primitive) &&
      primitive.listSemantics().every((name) => other.getAttribute(name) === primitive.getAttribute(name));
    const last = blocks.at(-1);
    if (!last || !shares(last.primitive))
      blocks.push({
        primitive,
        first: last ? last.first + last.count : 0,
        count: primitive.getAttribute('POSITION')?.getCount() ?? 0,
      });
    const { first, count } = blocks[blocks.length - 1];
    const corners = trianglesOf(primitive, count);
    collapseBadFaces(triangleStarts(corners.length / 3), corners, count, 'vertex', context.reading, 0);
    return corners.map((vertex) => vertex + first);
  });

  const corners = new Uint32Array(parts.reduce((total, part) => total + part.length, 0));
  const faceMaterials = new Uint32Array(corners.length / 3);
  const slots = new Map<Id, number>();
  let at = 0;
  for (const [which, part] of parts.entries()) {
    const material = context.materialOf(primitives[which]);
    slots.set(material, slots.get(material) ?? slots.size);
    corners.set(part, at);
    faceMaterials.fill(slots.get(material) as number, at / 3, (at + part.length) / 3);
    at += part.length;
  }

  const joined = (entry: (typeof ATTRIBUTES)[number]): Float64Array =>
    joinRuns(blocks.map(({ primitive, count }) => attributeValues(primitive, entry, count)));
  const attributes = ATTRIBUTES.filter(([name]) =>
    primitives[name === 'NORMAL' ? 'every' : 'some']((each) => !!each.getAttribute(name)),
  ).map((entry): Attribute => ({ meaning: entry[1], set: entry[2], width: entry[3], values: joined(entry) }));
  const isFlat = !attributes.some(({ meaning }) => meaning === 'normal');
  return {
    id,
    name: source.getName(),
    positions: joined(['POSITION', 'other', 0, 3, 0]),
    faceStarts: triangleStarts(faceMaterials.length),
    corners,
    attributes,
    materials: [...slots.keys()],
    faceMaterials,
    smoothing: isFlat ? { groupLists: [[]], faces: new Uint32Array(faceMaterials.length) } : undefined,
    skin: joints && readSkin(blocks, joints),
  };
}

function readSkin(
  blocks: readonly { primitive: Primitive; first: number; count: number }[],
  joints: readonly Omit<Bone, 'vertices' | 'weights'>[],
): Bone[] {
  const lists = joints.map(() => ({ vertices: [] as number[], weights: [] as number[] }));
  for (const { primitive, first, count } of blocks) {
    for (let set = 0; ; set++) {
      const [indices, weights] = [`JOINTS_${set}`, `WEIGHTS_${set}`].map((name) => primitive.getAttribute(name));
      if (!indices || !weights) break;
      const places = valuesOf(indices);
      for (const [at, weight] of valuesOf(weights)
        .subarray(0, count * 4)
        .entries()) {
        const list = weight > 0 ? lists[places[at]] : undefined;
        list?.vertices.push(first + (at >> 2));
        list?.weights.push(weight);
      }
    }
  }
  // Readers of `.x` stumble on a bone with no weights, and it would do nothing.
  return joints
    .map((joint, at) => ({
      ...joint,
      vertices: Uint32Array.from(lists[at].vertices),
      weights: Float64Array.from(lists[at].weights),
    }))
    .filter(({ vertices }) => vertices.length > 0);
}
