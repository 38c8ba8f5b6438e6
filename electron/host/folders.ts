import { readdir, stat } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { type Folder, isModelPath } from '../../shared/host';
import { isImagePath } from '../../shared/model/texture-path';
import { isCapturePath } from '../../shared/pictures';

const inNameOrder = new Intl.Collator(undefined, { numeric: true }).compare;

/** The folders, models, images and videos in a folder, in the order that a file manager shows. */
export async function listFolder(given: string): Promise<Folder> {
  const path = resolve(given);
  const entries = await Promise.all(
    (await readdir(path, { withFileTypes: true })).map(async (entry) => {
      const full = join(path, entry.name);
      const isFolder = entry.isSymbolicLink()
        ? await stat(full).then(
            (target) => target.isDirectory(),
            () => false,
          )
        : entry.isDirectory();
      return { name: entry.name, path: full, isFolder };
    }),
  );
  return {
    path,
    parent: dirname(path) === path ? null : dirname(path),
    separator: sep,
    entries: entries
      .filter(
        ({ name, isFolder }) =>
          !name.startsWith('.') && (isFolder || isModelPath(name) || isImagePath(name) || isCapturePath(name)),
      )
      .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || inNameOrder(a.name, b.name)),
  };
}
