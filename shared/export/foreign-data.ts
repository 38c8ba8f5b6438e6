// What one format's file holds that means nothing in another.

import { readVertexTrack } from '../formats/ase/read-clip';
import { childOf } from '../formats/ase/tags';
import { listed } from '../formats/errors';
import { keptItems } from '../formats/x/kept';
import { t } from '../language/translate';
import type { Attribute, Mesh } from '../model/mesh';
import { byId, type Model } from '../model/model';
import type { AseTag } from '../model/native';
import type { Losses } from './options';

/** These only repeat or label what is elsewhere in the file. */
const REDUNDANT_X_TYPES = ['Header', 'VertexDuplicationIndices', 'XSkinMeshHeader'];
/** The tags of 3ds Max's own exporter, and of the skins that the reader knows. */
const USUAL_ASE_TAG =
  /^($|3DSMAX|COMMENT|SCENE|(SUB)?MATERIAL|NUMSUBMTLS|MAP_|BITMAP|UVW_|NODE_(NAME|PARENT|TM)$|INHERIT_|TM_|TIMEVALUE|MESH|PROP_|CONTROL_|WIREFRAME|HELPER|BOUNDINGBOX|LIGHT|CAMERA|SHAPE|PHYSIQUE|BONE|GROUP)/;

export function listUnknownXObjects(model: Model, losses: Losses): void {
  const items = keptItems(model);
  const types = items.flatMap((item) =>
    item.kind === 'raw' ? t('binary data') : item.kind === 'object' && !REDUNDANT_X_TYPES.includes(item.type) ? item.type : [],
  );
  if (types.length) losses.add(t('Objects that only .x can hold are left out: {{names}}.', { names: listed(types) }));
  const references = items.flatMap((item) => (item.kind === 'reference' ? item.name || `<${item.guid}>` : []));
  if (references.length)
    losses.add(t('References that are not followed are left out: {{names}}.', { names: listed(references) }));
  if (model.materials.some(({ effect }) => effect !== undefined)) losses.add(t('Direct3D effects are left out.'));
}

export function listUnknownAseTags(model: Model, losses: Losses): void {
  const unusual = (tags: readonly AseTag[] = []): string[] =>
    tags.flatMap((tag) => (USUAL_ASE_TAG.test(tag.name) ? unusual(tag.children) : `*${tag.name}`));
  const names = [
    ...unusual(model.ase?.tags),
    ...[...model.frames, ...model.meshes, ...model.materials].flatMap((part) => unusual(part.ase?.children)),
  ];
  if (names.length) losses.add(t('Tags that only .ase can hold are left out: {{names}}.', { names: listed(names) }));

  const twoSided = model.materials.filter(({ ase }) => childOf(ase, 'MATERIAL_TWOSIDED')).map(({ name }) => name);
  if (twoSided.length) losses.add(t('Two-sided materials become one-sided: {{names}}.', { names: listed(twoSided) }));
  const played = new Set(model.clips.flatMap((clip) => clip.vertexTracks ?? []).map(({ mesh }) => mesh));
  const unplayed = model.frames.filter(({ ase, meshes }) => {
    const mesh = byId(model.meshes).get(meshes[0]);
    return mesh && !played.has(mesh.id) && childOf(ase, 'MESH_ANIMATION') && !readVertexTrack(ase, mesh);
  });
  if (unplayed.length)
    losses.add(
      t('Mesh animation whose vertex count changes is left out: {{names}}.', { names: listed(unplayed.map(({ name }) => name)) }),
    );
}

/** For a format that holds only triangles. */
export function listOtherFaces({ faceStarts }: Mesh, losses: Losses): void {
  let [fewest, most] = [3, 3];
  for (let face = 1; face < faceStarts.length; face++) {
    fewest = Math.min(fewest, faceStarts[face] - faceStarts[face - 1]);
    most = Math.max(most, faceStarts[face] - faceStarts[face - 1]);
  }
  if (most > 3) losses.add(t('Polygons are cut into triangles.'));
  if (fewest < 3) losses.add(t('Faces that are points or lines are left out.'));
}

export function listExtraAttributes(model: Model, losses: Losses): void {
  const isExtra = ({ meaning, set }: Attribute): boolean =>
    ['other', 'tangent', 'binormal'].includes(meaning) || (meaning !== 'uv' && set > 0);
  if (model.meshes.some((mesh) => mesh.attributes.some(isExtra)))
    losses.add(t('Tangents, binormals and other extra vertex data are left out.'));
}
