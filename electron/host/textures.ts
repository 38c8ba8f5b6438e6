// Finding the image that a model names. The model may come from anyone, so only images are read,
// and no network path is followed.
import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname, isAbsolute, resolve, sep } from 'node:path';
import type { FoundImage } from '../../shared/host';
import { IMAGE_EXTENSIONS, isImagePath, withoutExtension } from '../../shared/model/texture-path';
import { isInside } from './files';

/** A path as its bytes, one to a character. Archives from Japanese Windows unpack to names that are not UTF-8. */
type RawPath = string;
const toRaw = (text: string): RawPath => Buffer.from(text).toString('latin1');
const toBytes = (path: RawPath): Buffer => Buffer.from(path, 'latin1');

function matchKey(name: RawPath): string {
  const text = toBytes(name).toString();
  return (text.includes('\ufffd') ? name : text.normalize()).toLowerCase();
}

const MOST_IMAGE_BYTES = 2 ** 29;
const MOST_ANCESTORS = 6;
const MOST_FOLDERS_SEARCHED = 64;
const LONGEST_PATH = 24;

interface Entry {
  readonly path: RawPath;
  readonly isFolder: boolean;
}

export async function imageStamp(handle: Uint8Array): Promise<string> {
  const path = Buffer.from(handle);
  const stats = isImagePath(path.toString()) ? await stat(path).catch(() => undefined) : undefined;
  return `${stats?.mtimeMs} ${stats?.size}`;
}

/** Searches for one model's textures. It lists each folder once. */
export class TextureFinder {
  private readonly listings = new Map<RawPath, Promise<Map<string, Entry>>>();
  private readonly folder: RawPath | undefined;
  private readonly chosen: RawPath[];

  constructor(modelPath: string | null, chosenFolders: readonly string[]) {
    this.folder = modelPath === null ? undefined : toRaw(dirname(resolve(modelPath)));
    this.chosen = chosenFolders.map((folder) => toRaw(resolve(folder)));
  }

  async find(spellings: readonly Uint8Array[]): Promise<FoundImage | null> {
    const names = spellings.map((bytes) => Buffer.from(bytes).toString('latin1'));
    // Games looked for a `.dds` or `.tga` of the same name, and engine paths have no extension at all.
    for (const anyType of [false, true]) {
      for (const name of names) {
        for await (const [start, segments] of this.routes(name)) {
          const path = await this.follow(start, segments, anyType);
          const found = path && (await this.read(path));
          if (found) return found;
        }
      }
    }
    return null;
  }

  /** Where to look, likeliest first: a folder, and the names to follow from it. */
  private async *routes(name: RawPath): AsyncGenerator<[RawPath, string[]]> {
    const segments = name
      .split(/[\\/]/)
      .filter((segment) => segment && segment !== '.')
      .slice(-LONGEST_PATH);
    if (segments.length === 0) return;
    const tails = segments.map((_, from) => segments.slice(from));
    const bare = segments.slice(-1);
    const roots = [...(this.folder ? [this.folder] : []), ...this.chosen];
    for (const root of roots) for (const tail of tails) yield [root, tail];
    for (const root of roots) for (const folder of await this.foldersIn(root)) yield [folder, bare];
    if (isAbsolute(name) && !/^[\\/]{2}/.test(name))
      yield /^[a-z]:/i.test(name) ? [segments[0] + sep, segments.slice(1)] : [sep, segments];
    if (!this.folder) return;
    for (let above = dirname(this.folder), level = 0; level < MOST_ANCESTORS; above = dirname(above), level++) {
      for (const tail of tails) if (tail.length > 1 || level === 0) yield [above, tail];
    }
    // Any other sibling is as likely to be another model's folder, with another image of that name.
    for (const folder of await this.foldersIn(dirname(this.folder))) {
      if (/[\\/](tex\w*|maps?|images?|img|materials?|skins?|media|bitmaps?)$/i.test(folder)) yield [folder, bare];
    }
  }

  private async follow(start: RawPath, segments: readonly string[], anyType: boolean): Promise<RawPath | undefined> {
    let folder: RawPath | undefined = start;
    for (const segment of segments.slice(0, -1)) {
      folder = segment === '..' ? dirname(folder) : (await this.list(folder)).get(matchKey(segment))?.path;
      if (!folder) return undefined;
    }
    const name = segments[segments.length - 1];
    const stems = [name, withoutExtension(name)];
    const candidates = anyType ? stems.flatMap((stem) => IMAGE_EXTENSIONS.map((extension) => `${stem}.${extension}`)) : [name];
    const entries = await this.list(folder);
    return candidates
      .map((each) => entries.get(`=${each}`) ?? entries.get(matchKey(each)))
      .find((entry) => entry && isImagePath(entry.path))?.path;
  }

  private list(folder: RawPath): Promise<Map<string, Entry>> {
    let listing = this.listings.get(folder);
    if (!listing) {
      listing = readdir(toBytes(folder), { withFileTypes: true, encoding: 'latin1' }).then(
        (entries) =>
          new Map(
            entries.flatMap((entry) => {
              const found = { path: folder + (folder.endsWith(sep) ? '' : sep) + entry.name, isFolder: entry.isDirectory() };
              return [[matchKey(entry.name), found] as const, [`=${entry.name}`, found] as const];
            }),
          ),
        () => new Map(),
      );
      this.listings.set(folder, listing);
    }
    return listing;
  }

  private async foldersIn(folder: RawPath): Promise<RawPath[]> {
    const entries = [...new Set((await this.list(folder)).values())];
    return entries
      .filter(({ isFolder }) => isFolder)
      .map(({ path }) => path)
      .sort()
      .slice(0, MOST_FOLDERS_SEARCHED);
  }

  private async read(path: RawPath): Promise<FoundImage | undefined> {
    try {
      const real = await realpath(toBytes(path), 'latin1');
      const stats = await stat(toBytes(real));
      if (!isImagePath(real) || !stats.isFile() || stats.size > MOST_IMAGE_BYTES) return undefined;
      const handle = toBytes(real);
      const stamp = await imageStamp(handle);
      return {
        bytes: await readFile(handle),
        isNearby: await this.isNearby(real),
        path: toBytes(path).toString(),
        handle,
        stamp,
      };
    } catch {
      return undefined;
    }
  }

  private async isNearby(real: RawPath): Promise<boolean> {
    const realOf = (path: RawPath): Promise<RawPath> => realpath(toBytes(path), 'latin1').catch(() => path);
    if ((await Promise.all(this.chosen.map(realOf))).some((folder) => isInside(folder, real))) return true;
    if (!this.folder) return false;
    const [folder, home] = await Promise.all([this.folder, toRaw(homedir())].map(realOf));
    // A model in the home folder, or in Downloads, has all of the user's pictures below or beside it.
    const isBroad = (path: RawPath): boolean => isInside(path, home) || dirname(path) === path;
    const parent = dirname(folder);
    if (isBroad(folder)) return dirname(real) === folder;
    return isInside(folder, real) || (!isBroad(parent) && isInside(parent, real) && dirname(real) !== parent);
  }
}
