import { listUnknownAseTags, listUnknownXObjects } from '../../export/foreign-data';
import { templatesByName } from '../../formats/x/templates';
import { looseMeshes } from '../../model/hierarchy';
import { IDENTITY } from '../../model/matrix';
import { type Frame, type Id, idSource, type Model } from '../../model/model';
import type { Edited } from '../mesh/change-meshes';
import { withFreeNames } from './duplicate';
import { mapIds } from './map-ids';

/** Adds another model in a new frame, which is the last, at the origin of `parent`. */
export function insertModel(model: Model, other: Model, parent: Id | null, name: string): Edited {
  const holderId = idSource(model)();
  const shifted = mapIds(other, (id) => id + holderId);
  const notices = new Set<string>();
  const isForeign = other.format !== model.format;
  if (isForeign) for (const list of [listUnknownXObjects, listUnknownAseTags]) list(other, notices);
  const adopt = <Part>(part: Part): Part => (isForeign ? { ...part, x: undefined, ase: undefined } : part);

  const holder: Frame = { id: holderId, name, parent, matrix: IDENTITY, meshes: looseMeshes(shifted).map(({ id }) => id) };
  const frames = shifted.frames.map((frame) => ({ ...adopt(frame), parent: frame.parent ?? holderId }));
  const known = templatesByName(model.x?.templates ?? []);
  const templates = other.x?.templates.filter((template) => !known.has(template.name.toLowerCase())) ?? [];
  return {
    notices: [...notices],
    model: {
      ...model,
      frames: [...model.frames, ...withFreeNames([...frames, holder], model.frames)],
      meshes: [...model.meshes, ...shifted.meshes.map(adopt)],
      materials: [...model.materials, ...withFreeNames(shifted.materials.map(adopt), model.materials)],
      clips: [...model.clips, ...withFreeNames(shifted.clips.map(adopt), model.clips)],
      images: new Map([...(other.images ?? []), ...(model.images ?? [])]),
      x: model.x && { ...model.x, templates: [...model.x.templates, ...templates] },
    },
  };
}
