import { basename, parse } from 'node:path';
import { addClips, matchBones } from '../../shared/edit/clip/add-clips';
import type { Edited } from '../../shared/edit/mesh/change-meshes';
import { ModelError } from '../../shared/formats/errors';
import type { Model, TextEncoding } from '../../shared/model/model';
import { openModel } from './open-model';

export async function withClipsFrom(model: Model, path: string, encoding: TextEncoding | undefined): Promise<Edited> {
  const { model: source, notices } = await openModel(path, encoding);
  if (source.clips.length === 0) throw new ModelError('it has no clips to add.');
  const mapping = new Map(matchBones(model, source).map(({ name, frame }) => [name, frame]));
  const added = addClips(model, source, mapping, parse(path).name);
  if (added.model === model) throw new ModelError("none of its bones has the name of one of the model's frames.");
  return { model: added.model, notices: [...notices, ...added.notices].map((notice) => `${basename(path)}: ${notice}`) };
}
