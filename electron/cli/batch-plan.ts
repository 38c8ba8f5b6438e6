import { readdir, stat } from 'node:fs/promises';
import { basename, join, parse, relative, resolve } from 'node:path';
import { NameBook } from '../../shared/export/names';
import { MODEL_EXTENSIONS } from '../../shared/host';
import { groupBy } from '../../shared/model/hierarchy';
import { extensionOf } from '../../shared/model/texture-path';

export interface Pair {
  readonly input: string;
  readonly output: string;
}

/** What an earlier run wrote into `skipped` is not taken for input. */
async function modelsIn(folder: string, skipped: string): Promise<string[]> {
  const entries = (await readdir(folder, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1));
  const found = entries.map(async (entry) => {
    const path = join(folder, entry.name);
    // A folder that cannot be listed goes on as an input, and fails there with its reason.
    if (entry.isDirectory()) return resolve(path) === skipped ? [] : modelsIn(path, skipped).catch(() => [path]);
    return MODEL_EXTENSIONS.includes(extensionOf(entry.name)) && !entry.name.startsWith('._') ? [path] : [];
  });
  return (await Promise.all(found)).flat();
}

/** An output of its own for each input. A folder's files keep their places below it. */
export async function planBatch(paths: readonly string[], outDir: string, extension: string): Promise<Pair[]> {
  const routes = new Map<string, { input: string; route: string }>();
  for (const path of paths) {
    const isFolder = await stat(path).then(
      (stats) => stats.isDirectory(),
      () => false,
    );
    for (const input of isFolder ? await modelsIn(path, resolve(outDir)).catch(() => [path]) : [path]) {
      if (!routes.has(resolve(input)))
        routes.set(resolve(input), { input, route: input === path ? basename(input) : relative(path, input) });
    }
  }
  const stemOf = (route: string): string => join(parse(route).dir, parse(route).name);
  const namesakes = groupBy(routes.values(), ({ route }) => stemOf(route).toLowerCase());
  const book = new NameBook();
  return [...routes.values()].map(({ input, route }) => {
    const types = new Set(namesakes.get(stemOf(route).toLowerCase())?.map((each) => extensionOf(each.route)));
    const stem = types.size > 1 ? `${stemOf(route)}_${extensionOf(route)}` : stemOf(route);
    return { input, output: join(outDir, `${book.unique(stem)}.${extension}`) };
  });
}
