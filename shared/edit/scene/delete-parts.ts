import { hierarchyOf, restWorlds } from '../../model/hierarchy';
import { invert, multiply, nearlyEqual } from '../../model/matrix';
import { type Bone, type Mesh, slotOfFace } from '../../model/mesh';
import type { Id, Model } from '../../model/model';
import { mapSharing } from '../parts';

/**
 * Deletes frames with all below them, meshes, materials and clips. What only they used goes too,
 * and nothing is left pointing at them.
 */
export function deleteParts(model: Model, ids: Iterable<Id>): Model {
  const gone = new Set(ids);
  for (const { id, parent, targetOf } of hierarchyOf(model.frames).order)
    if (gone.has(parent ?? 0) || gone.has(targetOf ?? 0)) gone.add(id);
  dropOrphans(gone, model.frames, (frame) => frame.meshes);
  const owners = new Map(
    model.materials.flatMap(({ id, subMaterials }) => (subMaterials ?? []).map((sub): [Id, Id] => [sub, id])),
  );
  const outermost = (id: Id): Id => (owners.has(id) ? outermost(owners.get(id) as Id) : id);
  dropOrphans(gone, model.meshes, (mesh) => mesh.materials.map(outermost));
  for (const { id, subMaterials } of model.materials) if (gone.has(id)) for (const sub of subMaterials ?? []) gone.add(sub);
  for (const { id, subMaterials } of model.materials.toReversed()) if (subMaterials?.every((sub) => gone.has(sub))) gone.add(id);

  const remaining = <Part extends { id: Id }>(parts: readonly Part[]): readonly Part[] =>
    parts.some(({ id }) => gone.has(id)) ? parts.filter(({ id }) => !gone.has(id)) : parts;
  const anyGone = (list: readonly (Id | null)[] | undefined): boolean => !!list?.some((id) => gone.has(id ?? 0));
  return {
    ...model,
    frames: mapSharing(remaining(model.frames), (frame) =>
      anyGone(frame.meshes) ? { ...frame, meshes: frame.meshes.filter((id) => !gone.has(id)) } : frame,
    ),
    meshes: mapSharing(remaining(model.meshes), (mesh) => {
      const reskinned = anyGone(mesh.skin?.map(({ frame }) => frame)) ? withoutBones(mesh, gone, model) : mesh;
      return anyGone(mesh.materials) ? withoutMaterials(reskinned, gone) : reskinned;
    }),
    materials: mapSharing(remaining(model.materials), (material) =>
      anyGone(material.subMaterials)
        ? { ...material, subMaterials: material.subMaterials?.filter((id) => !gone.has(id)) }
        : material,
    ),
    clips: mapSharing(remaining(model.clips), (clip) =>
      anyGone(clip.tracks.map(({ frame }) => frame)) || anyGone(clip.vertexTracks?.map(({ mesh }) => mesh))
        ? {
            ...clip,
            tracks: clip.tracks.filter(({ frame }) => !gone.has(frame ?? 0)),
            vertexTracks: clip.vertexTracks?.filter(({ mesh }) => !gone.has(mesh)),
          }
        : clip,
    ),
  };
}

/** Adds to `gone` whatever was used only by the users that are in it. */
function dropOrphans<User extends { id: Id }>(gone: Set<Id>, users: readonly User[], uses: (user: User) => readonly Id[]): void {
  const stillUsed = new Set(users.filter(({ id }) => !gone.has(id)).flatMap(uses));
  for (const id of users.filter((user) => gone.has(user.id)).flatMap(uses)) if (!stillUsed.has(id)) gone.add(id);
}

/** Faces that lose their material take the mesh's first remaining one. */
function withoutMaterials(mesh: Mesh, gone: ReadonlySet<Id>): Mesh {
  const materials: Id[] = [];
  const newSlots = mesh.materials.map((id) => (gone.has(id) ? 0 : materials.push(id) - 1));
  return {
    ...mesh,
    materials,
    faceMaterials: materials.length ? mesh.faceMaterials?.map((_, face) => newSlots[slotOfFace(mesh, face)]) : undefined,
  };
}

/** A deleted bone's vertices pass to its nearest remaining ancestor, and stay where they are at rest. */
function withoutBones(mesh: Mesh, gone: ReadonlySet<Id>, { frames }: Model): Mesh {
  const worldOf = restWorlds(frames);
  const heirs = new Map<Id | null, Id | null>();
  for (const { id, parent } of hierarchyOf(frames).order) heirs.set(id, gone.has(id) ? (heirs.get(parent) ?? null) : id);
  const holder = frames.find((frame) => frame.meshes.includes(mesh.id) && !gone.has(frame.id))?.id ?? null;

  const skin = (mesh.skin ?? []).filter(({ frame }) => !gone.has(frame ?? 0));
  for (const bone of mesh.skin ?? []) {
    const heir = gone.has(bone.frame ?? 0) ? (heirs.get(bone.frame) ?? holder) : null;
    if (heir === null) continue;
    const offset = multiply(invert(worldOf(heir)), multiply(worldOf(bone.frame), bone.offset));
    const twin = skin.findIndex((other) => other.frame === heir && nearlyEqual(other.offset, offset, 1e-4));
    if (twin < 0) skin.push({ ...bone, frame: heir, offset });
    else skin[twin] = mergeWeights(skin[twin], bone);
  }
  return { ...mesh, skin: skin.length ? skin : undefined };
}

function mergeWeights(into: Bone, from: Bone): Bone {
  const totals = new Map<number, number>();
  for (const { vertices, weights } of [into, from]) {
    for (const [at, vertex] of vertices.entries()) totals.set(vertex, (totals.get(vertex) ?? 0) + weights[at]);
  }
  return { ...into, vertices: Uint32Array.from(totals.keys()), weights: Float64Array.from(totals.values()) };
}
