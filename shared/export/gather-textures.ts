import { changePaths } from '../edit/material/change-paths';
import { sameBytes } from '../formats/encoding';
import { listed, messageOf } from '../formats/errors';
import { convertImage } from '../images/convert';
import { imageKind } from '../images/image';
import { t } from '../language/translate';
import type { Model } from '../model/model';
import { extensionOf, fileName, isImagePath, splitSphereMap, withoutExtension } from '../model/texture-path';
import { NameBook } from './names';
import type { Losses, TextureRule } from './options';
import type { Target } from './targets';

/** A texture's bytes, or why they cannot be had: `distant` is outside the folders that may go into an export. */
export type TextureLoader = (path: string) => Promise<Uint8Array | 'missing' | 'distant'>;

/** Passes each texture that can be had through `use`, and lists the others. */
export async function loadTextures<Result>(
  model: Model,
  paths: Iterable<string>,
  load: TextureLoader,
  losses: Losses,
  use: (bytes: Uint8Array, path: string) => Promise<Result>,
): Promise<Map<string, Result>> {
  const results = new Map<string, Result>();
  const absent = { missing: [] as string[], distant: [] as string[] };
  for (const path of new Set(paths)) {
    const found = model.images?.get(path) ?? (await load(path));
    if (typeof found === 'string') absent[found].push(path);
    else {
      await use(found, path).then(
        (result) => results.set(path, result),
        (error) => losses.add(t('The texture "{{path}}" is left out: {{reason}}', { path, reason: messageOf(error) })),
      );
    }
  }
  if (absent.missing.length)
    losses.add(t('Textures that were not found are left out: {{names}}.', { names: listed(absent.missing) }));
  if (absent.distant.length)
    losses.add(
      t("Textures outside the model's folders are left out until you choose their folder: {{names}}.", {
        names: listed(absent.distant),
      }),
    );
  return results;
}

interface Copy {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** Takes the textures into the model, under bare names, so that they are written beside it. */
export async function gatherTextures(
  model: Model,
  rule: Exclude<TextureRule, 'leave'>,
  target: Target | undefined,
  load: TextureLoader,
  losses: Losses,
): Promise<Model> {
  const paths = model.materials.flatMap(({ maps }) =>
    maps.flatMap(({ path }) => Object.values(splitSphereMap(path)).filter((each) => each !== undefined)),
  );
  const books = new Map<string, NameBook>();
  const made: { source: Uint8Array; wantedName: string; copy: Copy }[] = [];
  const copies = await loadTextures(model, paths, load, losses, async (bytes, path): Promise<Copy> => {
    const [named, kind] = [extensionOf(path), imageKind(bytes).replace('jpeg', 'jpg')];
    // A sphere map's extension says how it is drawn, and not what is in it.
    const isSphere = splitSphereMap(path).sphereMap !== undefined;
    const wanted = isSphere
      ? undefined
      : rule !== 'copy'
        ? rule
        : target?.imageTypes?.includes(kind) === false
          ? 'png'
          : undefined;
    const stem = isImagePath(path) ? withoutExtension(fileName(path)) : fileName(path);
    const extension = isSphere ? named : (wanted ?? kind);
    // Files spell one texture's path in several ways.
    const wantedName = `${stem}.${extension}`.toLowerCase();
    const twin = made.find((each) => each.wantedName === wantedName && sameBytes(each.source, bytes));
    if (twin) return twin.copy;
    const converted = wanted ? await convertImage(bytes, wanted) : bytes;
    const book = books.get(extension) ?? new NameBook();
    books.set(extension, book);
    const copy = { name: `${book.unique(stem)}.${extension}`, bytes: converted };
    made.push({ source: bytes, wantedName, copy });
    return copy;
  });
  if (copies.size)
    losses.add(
      t('These textures are written beside the file: {{names}}.', {
        names: listed([...copies.values()].map(({ name }) => name)),
      }),
    );
  const renamed = changePaths(model, (path) => copies.get(path.trim())?.name ?? path);
  return { ...renamed, images: new Map([...copies.values()].map(({ name, bytes }) => [name, bytes])) };
}
