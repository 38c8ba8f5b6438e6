import { changePaths } from '../../shared/edit/material/change-paths';
import { insertModel } from '../../shared/edit/scene/insert-model';
import { spellingsOnDisk } from '../../shared/formats/encoding';
import { msg, t } from '../../shared/language/translate';
import { texturePaths } from '../../shared/model/appearance';
import type { Id, Model } from '../../shared/model/model';
import { withoutExtension } from '../../shared/model/texture-path';
import { host } from '../host';
import { whileBusy } from '../state/dialogs';
import { edit, useDocument } from '../state/document';
import { select } from '../state/selection';
import { readOtherModel } from './files/read-other';
import { reportEdit } from './operate';
import { linkTo } from './textures';

/** Its textures were named from its own folder, and must now be named from the open model's. */
async function withLinkedTextures(model: Model, path: string): Promise<Model> {
  const links = new Map<string, string>();
  for (const name of texturePaths(model).filter((each) => !model.images?.has(each))) {
    const found = await host.findImage(path, await spellingsOnDisk(name, model.encoding), []);
    if (found?.isNearby) links.set(name, await linkTo(found.path));
  }
  return changePaths(model, (name) => links.get(name) ?? name);
}

export async function addModel(parent: Id | null): Promise<void> {
  const read = await readOtherModel(t('Add a model'));
  const other = read && (await whileBusy(withLinkedTextures(read.model, read.path)));
  const { model } = useDocument.getState();
  if (!other || !model) return;
  const added = insertModel(model, other, parent, withoutExtension(read.name));
  edit(msg('Add a model'), () => added.model);
  select(added.model.frames[added.model.frames.length - 1].id);
  await reportEdit(t('Added {{name}}.', { name: read.name }), [...read.notices, ...added.notices]);
}
