// What one format's file holds that means nothing in another.
import { listed } from '../formats/errors';
import { keptItems } from '../formats/x/kept';
import type { Attribute } from '../model/mesh';
import type { Model } from '../model/model';
import type { AseTag } from '../model/native';
import type { Losses } from './options';

/** These only repeat or label what is elsewhere in the file. */
const REDUNDANT_X_TYPES = ['Header', 'VertexDuplicationIndices', 'XSkinMeshHeader'];
/** The tags of 3ds Max's own exporter, and of the skins that the reader knows. */
const USUAL_ASE_TAG =
  /^($|3DSMAX|COMMENT|SCENE|(SUB)?MATERIAL|NUMSUBMTLS|MAP_|BITMAP|UVW_|NODE_(NAME|PARENT|TM)$|INHERIT_|TM_|MESH|PROP_|CONTROL_|WIREFRAME|HELPER|BOUNDINGBOX|LIGHT|CAMERA|SHAPE|PHYSIQUE|BONE|GROUP)/;

export function listUnknownXObjects(model: Model, losses: Losses): void {
  const types = keptItems(model).flatMap((item) =>
    item.kind === 'raw' ? 'binary data' : item.kind === 'object' && !REDUNDANT_X_TYPES.includes(item.type) ? item.type : [],
  );
  if (types.length) losses.add(`Objects that only .x can hold are left out: ${listed(types)}.`);
  if (model.materials.some(({ effect }) => effect !== undefined)) losses.add('Direct3D effects are left out.');
}

export function listUnknownAseTags(model: Model, losses: Losses): void {
  const unusual = (tags: readonly AseTag[] = []): string[] =>
    tags.flatMap((tag) => (USUAL_ASE_TAG.test(tag.name) ? unusual(tag.children) : `*${tag.name}`));
  const names = [
    ...unusual(model.ase?.tags),
    ...[...model.frames, ...model.meshes, ...model.materials].flatMap((part) => unusual(part.ase?.children)),
  ];
  if (names.length) losses.add(`Tags that only .ase can hold are left out: ${listed(names)}.`);
}

export function listExtraAttributes(model: Model, losses: Losses): void {
  const isExtra = ({ meaning, set }: Attribute): boolean =>
    ['other', 'tangent', 'binormal'].includes(meaning) || (meaning !== 'uv' && set > 0);
  if (model.meshes.some((mesh) => mesh.attributes.some(isExtra)))
    losses.add('Tangents, binormals and other extra vertex data are left out.');
}
