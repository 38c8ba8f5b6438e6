import { changePaths, replaceInPaths } from '../../shared/edit/material/change-paths';
import { setTexture } from '../../shared/edit/material/set-material';
import { msg, t, tn } from '../../shared/language/translate';
import type { Id } from '../../shared/model/model';
import { fileName, IMAGE_EXTENSIONS } from '../../shared/model/texture-path';
import { folderOf, host } from '../host';
import { fillIn, pickFile, whileBusy } from '../state/dialogs';
import { edit, useDocument } from '../state/document';
import { addTextureFolder, findTexture, missingTextures, useTextures } from '../state/textures';
import { toast } from '../state/toasts';
import { startFolder } from './files/start-folder';

export async function chooseTextureFolder(): Promise<string | null> {
  const folder = await pickFile({
    kind: 'folder',
    title: t('Find textures in'),
    start: startFolder(),
    extensions: IMAGE_EXTENSIONS,
  });
  if (folder) addTextureFolder(folder);
  return folder;
}

/** The path by which the open model should name an image. */
export async function linkTo(image: string): Promise<string> {
  const home = useDocument.getState().file?.home;
  addTextureFolder(folderOf(image));
  return home ? whileBusy(host.relativePath(home.path, image)) : fileName(image);
}

/** Finds the missing textures in a folder, and writes their places into the materials. */
export async function relinkTextures(): Promise<void> {
  const { model } = useDocument.getState();
  const missing = missingTextures(useTextures.getState());
  if (missing.length === 0) return toast(t('No texture is missing.'));
  if (!model || !(await chooseTextureFolder())) return;
  const links = new Map<string, string>();
  for (const path of missing) {
    const found = await whileBusy(findTexture(model, path));
    if (found?.path) links.set(path, await linkTo(found.path));
  }
  edit(msg('Relink textures'), (old) => changePaths(old, (path) => links.get(path.trim()) ?? path));
  toast(
    tn(missing.length, 'Relinked {{found}} of {{count}} missing texture.', 'Relinked {{found}} of {{count}} missing textures.', {
      found: links.size,
    }),
  );
}

export async function replaceTexturePaths(): Promise<void> {
  const answer = await fillIn({
    title: t('Replace in texture paths'),
    hint: t('Letter case and the kind of slash do not matter.'),
    fields: [
      { label: t('Find'), value: '' },
      { label: t('Replace by'), value: '' },
    ],
  });
  const { model } = useDocument.getState();
  if (!answer || !model) return;
  const changed = replaceInPaths(model, answer[0], answer[1]);
  edit(msg('Replace in texture paths'), () => changed);
  const count = changed.materials.filter((material, at) => material !== model.materials[at]).length;
  toast(tn(count, 'Changed {{count}} material.', 'Changed {{count}} materials.'));
}

export async function chooseTexture(material: Id, slot: string): Promise<void> {
  const image = await pickFile({
    kind: 'open',
    title: t('Choose a texture'),
    start: startFolder(),
    extensions: IMAGE_EXTENSIONS,
  });
  if (!image) return;
  const path = await linkTo(image);
  edit(msg('Change texture'), (model) => setTexture(model, material, slot, path));
}
