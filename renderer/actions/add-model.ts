import { proxy, transfer } from 'comlink';
import { changePaths } from '../../shared/edit/material/change-paths';
import { insertModel } from '../../shared/edit/scene/insert-model';
import { spellingsOnDisk } from '../../shared/formats/encoding';
import { MODEL_EXTENSIONS } from '../../shared/host';
import { texturePaths } from '../../shared/model/appearance';
import type { Id, Model } from '../../shared/model/model';
import { fileName, withoutExtension } from '../../shared/model/texture-path';
import { host } from '../host';
import { pickFile } from '../state/dialogs';
import { edit, useDocument } from '../state/document';
import { select } from '../state/selection';
import { runTask } from '../state/task';
import { runInWorker } from '../workers/run-in-worker';
import { reportEdit } from './operate';
import { startFolder } from './start-folder';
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
  const path = await pickFile({ kind: 'open', title: 'Add a model', start: startFolder(), extensions: MODEL_EXTENSIONS });
  if (!path) return;
  const read = await runTask(`Adding ${fileName(path)}`, async (signal, onProgress) => {
    const bytes = await host.readModel(path);
    const readResource = async (name: string): Promise<Uint8Array | undefined> =>
      (await host.readResource(path, name)) ?? undefined;
    const { model, notices } = await runInWorker(signal, (tasks) =>
      tasks.read(transfer(bytes, [bytes.buffer]), false, proxy({ onProgress, readResource })),
    );
    return { model: await withLinkedTextures(model, path), notices };
  });
  const { model } = useDocument.getState();
  if (!read || !model) return;
  const added = insertModel(model, read.model, parent, withoutExtension(fileName(path)));
  edit('Add a model', () => added.model);
  select(added.model.frames[added.model.frames.length - 1].id);
  await reportEdit(`Added ${fileName(path)}.`, [...read.notices, ...added.notices]);
}
