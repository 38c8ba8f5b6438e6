import { listed, ModelError } from '../../formats/errors';
import { joinRuns } from '../../formats/number-pool';
import { t } from '../../language/translate';
import { descendantsOf, type Instance, instancesOf, restWorlds } from '../../model/hierarchy';
import { DEFAULT_MATERIAL } from '../../model/material';
import { IDENTITY, invert, multiply, nearlyEqual } from '../../model/matrix';
import { type Attribute, attributeOf, type Bone, faceCount, type Mesh, slotOfFace, vertexCount } from '../../model/mesh';
import { byId, type Id, idSource, type Model } from '../../model/model';
import { withNormals } from '../../model/normals';
import { meshToWorld, transformVertices } from '../../model/posed';
import { influencesOf, isSkinned } from '../../model/skin';
import { resized } from '../../model/surface';
import { counting } from '../../model/vertices';
import { deleteParts } from '../scene/delete-parts';
import { tidy } from '../tidy';
import { changeMeshes, type Edited } from './change-meshes';
import { withPlaceForSkin } from './place-for-skin';
import { smoothingFromNormals } from './smoothing-from-normals';
import { withoutStaleAseTags, withoutStaleXObjects } from './stale-data';

/** Makes one mesh of several, in the first one's frame. A part that moves apart from that frame is skinned to its own. */
export function mergeMeshes(model: Model, ids: readonly Id[]): Edited {
  const chosen = new Set(ids.length ? ids : model.meshes.map(({ id }) => id));
  const instances = instancesOf(model).filter(({ mesh }) => chosen.has(mesh.id));
  if (instances.length < 2) return { model, notices: [] };
  if (model.clips.some((clip) => clip.vertexTracks?.some(({ mesh }) => chosen.has(mesh))))
    throw new ModelError(t('meshes with vertex animation cannot be merged.'));
  const moved = new Set(model.clips.flatMap(({ tracks }) => tracks.map(({ frame }) => frame)));
  for (const id of [...moved]) if (id !== null) for (const below of descendantsOf(model.frames, id)) moved.add(below.id);
  moved.delete(null);
  // A loose mesh has no frame to be skinned to, so it has to be the one that stays.
  const target = instances.find(({ frame }) => frame === null) ?? instances[0];
  const fromWorld = invert(meshToWorld(target, restWorlds(model.frames)));
  const movesApart = ({ frame }: Instance): boolean => frame !== target.frame && (moved.has(frame) || moved.has(target.frame));
  // Bones that are all in another file do nothing, until they share a skin with one that is here.
  const hasLiveBones = instances.some((each) => isSkinned(each.mesh) || movesApart(each));
  const dropped: string[] = [];
  const parts = instances.map((each) => {
    const losesSkin = hasLiveBones && !!each.mesh.skin && !isSkinned(each.mesh);
    if (losesSkin) dropped.push(t('weights of missing bones'));
    if (each.mesh.attributes.some(({ meaning }) => meaning === 'other')) dropped.push(t('extra vertex data'));
    if (each.mesh !== target.mesh) {
      withoutStaleXObjects(each.mesh, dropped);
      withoutStaleAseTags(each.mesh.ase, dropped);
    }
    const matrix = multiply(fromWorld, meshToWorld(each, restWorlds(model.frames)));
    return inSpaceOf(losesSkin ? { ...each, mesh: { ...each.mesh, skin: undefined } } : each, matrix, movesApart(each));
  });

  const plain = { ...DEFAULT_MATERIAL, id: idSource(model)(), name: 'Plain' };
  const merged = withPlaceForSkin({ ...target.mesh, ...joinMeshes(parts, plain.id) }, byId(model.frames).get(target.frame ?? 0));
  const frames = model.frames.map((frame) =>
    frame.id !== target.frame && frame.meshes.includes(merged.id)
      ? { ...frame, meshes: frame.meshes.filter((id) => id !== merged.id) }
      : frame,
  );
  const materials = merged.materials.includes(plain.id) ? [...model.materials, plain] : model.materials;
  const { model: changed, notices } = changeMeshes({ ...model, frames, materials }, [merged.id], () => ({ mesh: merged }));
  return {
    model: deleteParts(
      changed,
      [...chosen].filter((id) => id !== merged.id),
    ),
    notices: [
      ...notices,
      ...(dropped.length ? [t('Data that cannot be merged was dropped: {{names}}.', { names: listed(dropped) })] : []),
      ...(instances.some((each) => movesApart(each) && !isSkinned(each.mesh))
        ? [t('Parts that move by themselves are now skinned to their frames.')]
        : []),
    ],
  };
}

function inSpaceOf({ mesh, frame }: Instance, matrix: readonly number[], needsOwnBone: boolean): Mesh {
  const back = invert(matrix);
  const skin = (mesh.skin ?? []).map((bone) => ({ ...bone, offset: multiply(bone.offset, back) }));
  const { starts, joints } = influencesOf({ ...mesh, skin });
  const free = counting(vertexCount(mesh)).filter((vertex) => joints[starts[vertex]] === skin.length);
  if (needsOwnBone && free.length)
    skin.push({
      frame,
      frameName: '',
      offset: multiply(mesh.offset ?? IDENTITY, back),
      vertices: free,
      weights: new Float64Array(free.length).fill(1),
    });
  return { ...transformVertices(withNormals(mesh), matrix), skin };
}

function joinIndices(lists: readonly Uint32Array[], shifts: readonly number[]): Uint32Array {
  return new Uint32Array(joinRuns(lists.map((list, at) => Float64Array.from(list, (index) => index + shifts[at]))));
}

function runningTotals(counts: readonly number[]): number[] {
  let total = 0;
  return counts.map((count) => {
    total += count;
    return total - count;
  });
}

function joinMeshes(parts: readonly Mesh[], plain: Id): Partial<Mesh> & Pick<Mesh, 'materials'> {
  const firstVertices = runningTotals(parts.map(vertexCount));
  const hasMaterials = parts.some(({ materials }) => materials.length > 0);
  const slots = new Map(
    [...new Set(parts.flatMap(({ materials }) => (materials.length || !hasMaterials ? materials : [plain])))].map((id, slot) => [
      id,
      slot,
    ]),
  );
  const kinds = new Map(
    parts
      .flatMap(({ attributes }) => attributes)
      .filter(({ meaning }) => meaning !== 'faceNormal' && meaning !== 'other')
      .toReversed()
      .map((each) => [`${each.meaning} ${each.set}`, each]),
  );
  const skin: Bone[] = [];
  for (const [at, part] of parts.entries()) {
    for (const bone of part.skin ?? []) {
      const place = skin.findIndex(
        ({ frame, frameName, offset }) =>
          frame === bone.frame && (frame !== null || frameName === bone.frameName) && nearlyEqual(offset, bone.offset, 1e-6),
      );
      const before: Bone | undefined = skin[place];
      const vertices = joinIndices([before?.vertices ?? new Uint32Array(0), bone.vertices], [0, firstVertices[at]]);
      skin[place < 0 ? skin.length : place] = {
        ...bone,
        vertices,
        weights: joinRuns([before?.weights ?? new Float64Array(0), bone.weights]),
      };
    }
  }
  const joined = {
    positions: tidy(joinRuns(parts.map(({ positions }) => positions))),
    faceStarts: joinIndices(
      parts.map(({ faceStarts }, at) => faceStarts.subarray(at ? 1 : 0)),
      runningTotals(parts.map(({ corners }) => corners.length)),
    ),
    corners: joinIndices(
      parts.map(({ corners }) => corners),
      firstVertices,
    ),
    attributes: [...kinds.values()].reverse().map((kind) => joinAttribute(kind, parts)),
    materials: [...slots.keys()],
    faceMaterials: hasMaterials
      ? Uint32Array.from(
          parts.flatMap((part) =>
            Array.from(
              { length: faceCount(part) },
              (_, face) => slots.get(part.materials[slotOfFace(part, face)] ?? plain) as number,
            ),
          ),
        )
      : undefined,
    visibleEdges: parts.every((part) => part.visibleEdges)
      ? Uint8Array.from(parts.flatMap((part) => [...(part.visibleEdges ?? [])]))
      : undefined,
    skin: skin.length ? skin : undefined,
  };
  return { ...joined, smoothing: parts[0].smoothing && smoothingFromNormals({ ...parts[0], ...joined }) };
}

function joinAttribute(kind: Attribute, parts: readonly Mesh[]): Attribute {
  const { meaning, set, width, vUp } = kind;
  const owns = parts.map((part) => attributeOf(part, meaning, set));
  const fill = Number(meaning === 'colour');
  const lists = owns.map((own, at) => {
    const values = own
      ? resized(own, own.values.length / own.width, width, fill)
      : new Float64Array(vertexCount(parts[at]) * width).fill(fill);
    return own && !own.vUp !== !vUp ? values.map((value, k) => (k % width === 1 ? 1 - value : value)) : values;
  });
  const indices = owns.some((own) => own?.indices)
    ? joinIndices(
        owns.map((own, at) => own?.indices ?? parts[at].corners),
        runningTotals(lists.map(({ length }) => length / width)),
      )
    : undefined;
  return { ...kind, values: tidy(joinRuns(lists)), indices };
}
