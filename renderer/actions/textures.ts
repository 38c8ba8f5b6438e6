import { setTexture } from '../../shared/edit/material/set-material';
import type { Id } from '../../shared/model/model';
import { fileName, IMAGE_EXTENSIONS } from '../../shared/model/texture-path';
import { folderOf, host } from '../host';
import { pickFile } from '../state/dialogs';
import { edit, useDocument } from '../state/document';
import { addTextureFolder } from '../state/textures';
import { startFolder } from './start-folder';

export async function chooseTextureFolder(): Promise<void> {
  const folder = await pickFile({
    kind: 'folder',
    title: 'Find textures in',
    start: startFolder(),
    extensions: IMAGE_EXTENSIONS,
  });
  if (folder) addTextureFolder(folder);
}

export async function chooseTexture(material: Id, slot: string): Promise<void> {
  const image = await pickFile({ kind: 'open', title: 'Choose a texture', start: startFolder(), extensions: IMAGE_EXTENSIONS });
  if (!image) return;
  const home = useDocument.getState().file?.home;
  const path = home ? await host.relativePath(home.path, image) : fileName(image);
  addTextureFolder(folderOf(image));
  edit('Change texture', (model) => setTexture(model, material, slot, path));
}
