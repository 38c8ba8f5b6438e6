import { joinClips } from '../edit/clip/join-clips';
import { withTickRate } from '../edit/clip/retime-clip';
import { changeMeshes } from '../edit/mesh/change-meshes';
import { engineVertexCount, splitByMaterial } from '../edit/mesh/split';
import { flatten } from '../edit/scene/flatten';
import { listed } from '../formats/errors';
import { t, tn } from '../language/translate';
import { texturePaths } from '../model/appearance';
import { ticksPerFrame } from '../model/clip';
import { instancesOf } from '../model/hierarchy';
import { DEFAULT_MATERIAL } from '../model/material';
import { attributeOf, faceCount, type Mesh, slotOfFace, vertexCount } from '../model/mesh';
import { type Id, idSource, type Model } from '../model/model';
import { isSkinned } from '../model/skin';
import { extensionOf } from '../model/texture-path';
import type { Losses } from './options';
import type { Target } from './targets';

/** The rules of a target that do not depend on the format. */
export function applyTarget(source: Model, target: Target, losses: Losses): Model {
  let model = source;
  if (target.static) model = madeStatic(model, target, losses);
  if (target.oneTimeline) {
    const clips = model.clips.map((clip) =>
      ticksPerFrame(clip) === 1 ? clip : withTickRate(clip, Math.round(clip.ticksPerSecond / ticksPerFrame(clip))),
    );
    model = onOneTimeline({ ...model, clips }, losses);
  }
  if (target.oneUvSet) model = { ...model, meshes: model.meshes.map((mesh) => withOneUvSet(mesh, target, losses)) };
  if (target.needsMapping) model = withMapping(model);
  if (target.materials === 'single') {
    const { meshes } = changeMeshes(model, [], splitByMaterial).model;
    const used = new Set(meshes.flatMap((mesh) => mesh.materials));
    model = { ...model, meshes, materials: model.materials.filter(({ id }) => used.has(id)) };
  }
  if (target.materials === 'grouped') model = withOneMaterialList(model);
  if (model.meshes.some((mesh) => verticesPastLimit(mesh, target)))
    losses.add(
      t('{{target}} indexes {{most}} vertices at most, and a mesh has more. Split it first.', {
        target: target.label,
        most: Number(target.mostVertices).toLocaleString('en'),
      }),
    );
  for (const excess of excesses(model, target)) losses.add(excess);
  return model;
}

export function onOneTimeline(model: Model, losses: Losses): Model {
  const joined = joinClips(model);
  const ranges = joined.ranges.map(
    ({ name, first, last }, at) => `${name || t('clip {{number}}', { number: at + 1 })} ${first}-${last}`,
  );
  if (ranges.length) losses.add(t('The clips share one timeline, at these frames: {{ranges}}.', { ranges: ranges.join(', ') }));
  return joined.model;
}

/** The vertices that the target would make of a mesh, if that is more than it takes. */
export function verticesPastLimit(mesh: Mesh, { mostVertices = Infinity }: Target): number | undefined {
  const count = mesh.corners.length + vertexCount(mesh) > mostVertices ? engineVertexCount(mesh) : 0;
  return count > mostVertices ? count : undefined;
}

/** Where a model is past what the target takes, and no rule can mend that. */
export function excesses(model: Model, { label, imageTypes, mostMeshes = Infinity, mostMaterials = Infinity }: Target): string[] {
  const foreign = imageTypes ? texturePaths(model).filter((path) => !imageTypes.includes(extensionOf(path))) : [];
  const meshes = instancesOf(model).length;
  const materials = new Set(model.meshes.flatMap((mesh) => mesh.materials)).size;
  return [
    foreign.length > 0 && t('{{target}} is not known to read the images {{names}}.', { target: label, names: listed(foreign) }),
    meshes > mostMeshes &&
      t('{{target}} is reported to take {{most}} meshes at most, and there are {{meshes}}.', {
        target: label,
        most: mostMeshes,
        meshes,
      }),
    materials > mostMaterials &&
      t('{{target}} takes {{most}} materials at most for a node, and there are {{materials}}.', {
        target: label,
        most: mostMaterials,
        materials,
      }),
  ].filter((excess) => excess !== false);
}

function madeStatic(model: Model, { label }: Target, losses: Losses): Model {
  if (model.clips.length)
    losses.add(
      tn(
        model.clips.length,
        '{{target}} takes no animation: {{count}} clip left out.',
        '{{target}} takes no animation: {{count}} clips left out.',
        { target: label },
      ),
    );
  if (model.meshes.some(isSkinned)) losses.add(t('Skinned meshes are fixed in their rest pose.'));
  if (model.frames.length) losses.add(t('Frames are left out, and each mesh is moved to where its frame put it.'));
  const flat = flatten(model);
  // These programs' parsers stop at tags that they do not know, so none of the source's are kept.
  return {
    ...flat,
    ase: undefined,
    meshes: flat.meshes.filter((mesh) => faceCount(mesh) > 0).map((mesh) => ({ ...mesh, ase: undefined })),
    materials: flat.materials.filter(({ subMaterials }) => !subMaterials).map((material) => ({ ...material, ase: undefined })),
  };
}

function withOneUvSet(mesh: Mesh, { label }: Target, losses: Losses): Mesh {
  const attributes = mesh.attributes.filter(({ meaning, set }) => meaning !== 'uv' || set === 0);
  if (attributes.length < mesh.attributes.length)
    losses.add(t('{{target}} takes one set of UVs; the others are left out.', { target: label }));
  return { ...mesh, attributes };
}

function withMapping(model: Model): Model {
  const plain = { ...DEFAULT_MATERIAL, id: idSource(model)(), name: 'default' };
  const meshes = model.meshes.map((mesh): Mesh => {
    const blank = { meaning: 'uv', set: 0, width: 2, values: new Float64Array(vertexCount(mesh) * 2) } as const;
    return {
      ...mesh,
      materials: mesh.materials.length ? mesh.materials : [plain.id],
      attributes: attributeOf(mesh, 'uv') ? mesh.attributes : [...mesh.attributes, blank],
    };
  });
  return {
    ...model,
    meshes,
    materials: model.meshes.every((mesh) => mesh.materials.length) ? model.materials : [...model.materials, plain],
  };
}

function withOneMaterialList(model: Model): Model {
  const materials: Id[] = [...new Set(model.meshes.flatMap((mesh) => mesh.materials))];
  const places = new Map(materials.map((id, place) => [id, place]));
  const meshes = model.meshes.map((mesh) => ({
    ...mesh,
    materials,
    faceMaterials: new Uint32Array(faceCount(mesh)).map(
      (_, face) => places.get(mesh.materials[slotOfFace(mesh, face)]) as number,
    ),
  }));
  const group = { ...DEFAULT_MATERIAL, id: idSource(model)(), name: 'Materials', subMaterials: materials };
  return { ...model, meshes, materials: materials.length ? [group, ...model.materials.filter(({ id }) => places.has(id))] : [] };
}
