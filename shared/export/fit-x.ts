import { shiftClip } from '../edit/clip/retime-clip';
import { addMissingFrames } from '../edit/scene/add-missing-frames';
import { deleteParts } from '../edit/scene/delete-parts';
import { listed } from '../formats/errors';
import { Templates } from '../formats/x/emit';
import { type Header, isBinary } from '../formats/x/header';
import { mapKeptItems } from '../formats/x/kept';
import { MAP_TYPES } from '../formats/x/read-material';
import { t } from '../language/translate';
import { appearance } from '../model/appearance';
import { keyTimes } from '../model/clip';
import { selectFaces } from '../model/faces';
import type { Material } from '../model/material';
import { faceCount, type Mesh } from '../model/mesh';
import type { Model } from '../model/model';
import { counting } from '../model/vertices';
import { listUnknownAseTags } from './foreign-data';
import type { Losses } from './options';
import type { Target } from './targets';
import { asXClip } from './x-clip';
import { asXMesh } from './x-mesh';
import { withXNames } from './x-names';

/** Turns the model into one that the `.x` writer can write as it stands. */
export function fitToX(source: Model, header: Header, target: Target | undefined, losses: Losses): Model {
  listUnknownAseTags(source, losses);
  const others = source.frames.filter((frame) => frame.light || frame.camera || frame.shape);
  if (others.length)
    losses.add(
      t('Lights, cameras and shapes become empty frames: {{names}}.', { names: listed(others.map(({ name }) => name)) }),
    );
  let model: Model = {
    ...source,
    meshes: source.meshes.map((mesh) => asXMesh(mesh, source.materials)),
    materials: source.materials.filter(({ subMaterials }) => !subMaterials).map((material) => asXMaterial(material, losses)),
    clips: source.clips.map((clip) => asXClip(clip, source.frames, losses)),
  };
  if (target?.strictSyntax) model = forStrictParsers(model, losses);

  const binary = isBinary(header.format);
  if (binary && header.floatBits === 32 && source.format === 'x' && model.meshes.some(needsDoubles)) {
    losses.add(t('Coordinates are rounded to 32-bit floats, of about 7 digits.'));
  }
  model = mapKeptItems(model, (item) => {
    if (item.kind !== 'raw' || binary) return item;
    losses.add(t('Binary data in a form of its own cannot be written as text, and is left out.'));
    return undefined;
  });
  const rule = target?.strictSyntax ? 'd3dx' : source.format !== 'x' ? 'plain' : binary ? 'binary' : 'text';
  return withXNames(model, rule, target?.inlineMaterials ?? false, losses);
}

function needsDoubles({ positions }: Mesh): boolean {
  return positions.some((value) => Math.abs(Math.fround(value) - value) > 1e-6);
}

function asXMaterial(material: Material, losses: Losses): Material {
  if (material.specularLevel === undefined) {
    if (material.ambient) losses.add(t('Ambient colours are left out.'));
    return material;
  }
  const { diffuse, ambient, specular, emissive, texture, sphereMap } = appearance(material);
  if (ambient.some((value, at) => value !== diffuse[at])) losses.add(t('Ambient colours are left out.'));
  const extra = material.maps.filter(({ slot }) => slot !== 'diffuse');
  if (extra.length)
    losses.add(
      t('Only diffuse maps are kept, and not those for {{slots}}.', {
        slots: [...new Set(extra.map(({ slot }) => slot))].join(', '),
      }),
    );
  const path = [texture, sphereMap].filter(Boolean).join('*');
  return {
    ...material,
    diffuse,
    specular,
    emissive,
    ambient: undefined,
    specularLevel: undefined,
    maps: path ? [{ slot: 'diffuse', path }] : [],
  };
}

function forStrictParsers(source: Model, losses: Losses): Model {
  const templates = new Templates(source.x?.templates ?? []);
  const dropped: string[] = [];
  const described = mapKeptItems(addMissingFrames(source), (item) => {
    const isAllowed =
      item.kind === 'object'
        ? templates.describes(item) && item.type !== 'XSkinMeshHeader'
        : item.kind !== 'reference' && item.kind !== 'raw' && item.kind !== 'comment';
    if (!isAllowed && item.kind !== 'comment')
      dropped.push(item.kind === 'object' ? item.type : item.kind === 'reference' ? `{ ${item.name} }` : t('binary data'));
    return isAllowed ? item : undefined;
  });
  const materials = described.materials.map((material) => ({
    ...material,
    maps: material.maps.filter(({ slot }) => {
      const type = MAP_TYPES[slot];
      if (type && !templates.get(type)) dropped.push(type);
      return !type || templates.get(type);
    }),
  }));
  if (dropped.length) losses.add(t('Objects that D3DX would refuse are left out: {{names}}.', { names: listed(dropped) }));

  const meshes = described.meshes.map((mesh) => {
    const faces = counting(faceCount(mesh)).filter((face) => mesh.faceStarts[face + 1] - mesh.faceStarts[face] >= 3);
    if (faces.length < faceCount(mesh) || faces.length === 0)
      losses.add(t('Points, lines and meshes with no faces are left out.'));
    const solid = faces.length < faceCount(mesh) ? selectFaces(mesh, faces) : mesh;
    return mesh.materials.length ? solid : { ...solid, faceMaterials: undefined };
  });
  const clips = described.clips.map((clip) => {
    const earliest = keyTimes(clip).reduce((least, times) => Math.min(least, times[0] ?? 0), 0);
    if (earliest < 0) losses.add(t('Clips that begin before tick 0 are moved to begin there.'));
    return earliest < 0 ? shiftClip(clip, -earliest) : clip;
  });
  return deleteParts(
    { ...described, meshes, materials, clips },
    meshes.filter((mesh) => faceCount(mesh) === 0).map(({ id }) => id),
  );
}
