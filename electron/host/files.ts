import { closeSync, openSync, read, type Stats, statSync } from 'node:fs';
import { access, mkdir, readFile, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, isAbsolute, join, parse, relative, resolve, sep } from 'node:path';
import { promisify } from 'node:util';
import { sameBytes } from '../../shared/formats/encoding';
import { ModelError, messageOf } from '../../shared/formats/errors';
import { checkFileSize } from '../../shared/formats/read';
import { msg, t } from '../../shared/language/translate';
import { extensionOf, fileName, isImagePath } from '../../shared/model/texture-path';

const REASONS: Readonly<Record<string, string>> = {
  ENOENT: msg('there is no such file or folder.'),
  ENOTDIR: msg('part of the path is a file, not a folder.'),
  EISDIR: msg('this is a folder.'),
  EACCES: msg('permission is denied.'),
  EPERM: msg('permission is denied, or another program has the file open.'),
  EBUSY: msg('another program has the file open.'),
  EROFS: msg('the disk is read-only.'),
  ENOSPC: msg('the disk is full.'),
  EDQUOT: msg('your share of the disk is full.'),
  EFBIG: msg('the file is larger than this disk allows.'),
  ENAMETOOLONG: msg('the name is too long.'),
  ELOOP: msg('the links to it go round in a circle.'),
  ELOCKED: msg('another copy of Ahiru is using the file.'),
};

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException | undefined)?.code ?? '';
}

/** Why something failed, without the system call and the path that Node's messages carry. */
export function reasonOf(error: unknown): string {
  const reason = REASONS[codeOf(error)];
  return reason ? t(reason) : messageOf(error);
}

export function checkIsPlainFile(stats: Stats): void {
  if (!stats.isFile()) throw new ModelError(stats.isDirectory() ? t(REASONS.EISDIR) : t('this is not a plain file.'));
}

/** The reading is under way when this returns, so that the caller can load code meanwhile. */
export async function readWholeFile(path: string): Promise<Uint8Array> {
  const stats = statSync(path);
  checkIsPlainFile(stats);
  checkFileSize(stats.size);
  // Two large reads at once: `readFile` takes half a megabyte at a time, and most of the cost is touching new pages.
  const bytes = new Uint8Array(stats.size);
  const file = openSync(path, 'r');
  const fill = async (start: number, end: number): Promise<void> => {
    for (let at = start; at < end; ) {
      const { bytesRead } = await promisify(read)(file, bytes, at, end - at, at);
      if (bytesRead === 0) throw new ModelError(t('the file changed while it was being read.'));
      at += bytesRead;
    }
  };
  const half = Math.floor(bytes.length / 2);
  const outcomes = await Promise.allSettled([fill(0, half), fill(half, bytes.length)]);
  closeSync(file);
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  return bytes;
}

export function exists(path: string): Promise<boolean> {
  return access(path).then(
    () => true,
    () => false,
  );
}

/** The same for every name, link and letter case that leads to one file. Nothing if there is none. */
export function identityOf(path: string): Promise<string | undefined> {
  return stat(path, { bigint: true }).then(
    // Some network drives number no files.
    ({ dev, ino }) => (ino ? `${dev}:${ino}` : realpath(path)),
    () => undefined,
  );
}

export async function checkNotSource(path: string, source: string): Promise<void> {
  const identity = await identityOf(path);
  if (identity && identity === (await identityOf(source)))
    throw new ModelError(t('an export never replaces its own source. Choose another name.'));
}

export function checkNotSample(path: string, samplesFolder: string): void {
  if (isInside(samplesFolder, path)) throw new ModelError(t('the samples cannot be changed. Choose another folder.'));
}

/** Leaves either the old file or the new one, whole. It follows a link and keeps the permissions. */
export async function writeAtomically(path: string, data: Uint8Array | string): Promise<void> {
  await (await import('./replace-file')).replaceFile(path, data);
}

export async function makeFolder(path: string): Promise<void> {
  // Windows refuses to make a drive's root, even with `recursive`.
  if (!(await exists(path))) await mkdir(path, { recursive: true });
}

export function isInside(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return route !== '..' && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}

export async function readResource(modelPath: string, relativePath: string): Promise<Uint8Array | null> {
  const folder = await realpath(dirname(modelPath));
  const named = resolve(folder, relativePath);
  // Checked before the disk is touched, so that a network path is never followed.
  if (!isInside(folder, named) || !['bin', 'glbin', 'glbuf'].includes(extensionOf(named)) || !(await exists(named))) return null;
  return isInside(folder, await realpath(named)) ? readWholeFile(named) : null;
}

export async function placeImage(modelPath: string, name: string, bytes: Uint8Array): Promise<string> {
  if (!isImagePath(name)) throw new ModelError(t('"{{name}}" is not the name of an image.', { name }));
  const { name: stem, ext } = parse(fileName(name));
  for (let count = 1; ; count++) {
    const candidate = count === 1 ? stem + ext : `${stem}_${count}${ext}`;
    const path = join(dirname(modelPath), candidate);
    try {
      await writeFile(path, bytes, { flag: 'wx' });
      return candidate;
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') {
        // The disk may have filled part of the way through.
        if (['ENOSPC', 'EDQUOT', 'EFBIG'].includes(codeOf(error))) await rm(path, { force: true });
        throw error;
      }
      if (
        await readFile(path).then(
          (there) => sameBytes(there, bytes),
          () => false,
        )
      )
        return candidate;
    }
  }
}
