// A file is replaced by writing a draft beside it, flushing that, and renaming it.
import { constants } from 'node:fs';
import { access, readdir, readlink, realpath, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { writeFile } from 'atomically';
import { checkIsPlainFile, codeOf, makeFolder } from './files';

/** A draft names its machine and process, which tells an abandoned one from one that is being written. */
const DRAFT_PREFIX = `ahiru-saving-${hostname().replace(/\W/g, '').slice(0, 32)}-`;
const DRAFT_NAME = new RegExp(`^${DRAFT_PREFIX}(\\d+)-\\w+\\.tmp$`);
/** How long to keep trying while a virus scanner, say, holds the file. */
const BUSY_MILLISECONDS = 1000;
const sweptFolders = new Set<string>();

// atomically would end the process at a file-size limit, where the write should only fail.
process.on('SIGXFSZ', () => undefined);

export async function replaceFile(given: string, data: Uint8Array | string): Promise<void> {
  const path = await writableTarget(given);
  const folder = dirname(path);
  await makeFolder(folder);
  await sweepDrafts(folder);
  // It leaves out the file's own name, which may be as long as a name can be.
  const draft = join(folder, `${DRAFT_PREFIX}${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  try {
    // Given anything but a stream, atomically writes once, and takes the part that fits on the disk for the whole.
    await writeFile(path, Readable.from([data]), { timeout: BUSY_MILLISECONDS, tmpCreate: () => draft });
  } catch (error) {
    await rm(draft, { force: true }).catch(() => undefined);
    throw error;
  }
}

/** Where the links lead, even if no file is there yet. A rename would replace a device or a read-only file, so those are refused. */
async function writableTarget(path: string): Promise<string> {
  try {
    checkIsPlainFile(await stat(path));
    await access(path, constants.W_OK);
  } catch (error) {
    if (codeOf(error) !== 'ENOENT') throw error;
  }
  const link = await readlink(path).catch(() => undefined);
  return link === undefined ? resolve(path) : writableTarget(resolve(await realpath(dirname(path)), link));
}

/** Removes what killed processes left. Once a folder, since a batch writes thousands of files into one. */
async function sweepDrafts(folder: string): Promise<void> {
  if (sweptFolders.has(folder)) return;
  sweptFolders.add(folder);
  for (const name of await readdir(folder).catch(() => [])) {
    const writer = DRAFT_NAME.exec(name)?.[1];
    if (writer && hasEnded(Number(writer))) await rm(join(folder, name)).catch(() => undefined);
  }
}

function hasEnded(pid: number): boolean {
  try {
    // Signal 0 only asks.
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}
