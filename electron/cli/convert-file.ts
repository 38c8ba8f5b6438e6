import { dirname } from 'node:path';
import type { Operation } from '../../shared/edit/operations';
import { exportModel } from '../../shared/export/export-model';
import type { ExportOptions } from '../../shared/export/options';
import { spellingsOnDisk } from '../../shared/formats/encoding';
import type { TextEncoding } from '../../shared/model/model';
import { checkNotSource, exists, makeFolder, placeImage, reasonOf, writeAtomically } from '../host/files';
import { TextureFinder } from '../host/textures';
import { openModel } from './open-model';

export interface Job {
  readonly input: string;
  readonly output: string;
  readonly clipsFrom: readonly string[];
  readonly operations: readonly Operation[];
  readonly options: ExportOptions;
  readonly readEncoding?: TextEncoding;
  readonly textureFolders: readonly string[];
  readonly force: boolean;
}

export interface Outcome {
  readonly notices: readonly string[];
  readonly failure?: { readonly file: string; readonly reason: string };
}

const OPTION_NAMES: Partial<Record<Operation[0], string>> = {
  weld: '--weld',
  optimise: '--optimize',
  splitToVertices: '--max-vertices',
};

export async function convertFile({
  input,
  output,
  clipsFrom,
  operations,
  options,
  readEncoding,
  textureFolders,
  force,
}: Job): Promise<Outcome> {
  const notices: string[] = [];
  let file = output;
  try {
    for (const source of [input, ...clipsFrom]) await checkNotSource(output, source);
    if (!force && (await exists(output)))
      return { notices, failure: { file, reason: 'it exists already. Add --force to replace it.' } };
    file = input;
    const read = await openModel(input, readEncoding);
    notices.push(...read.notices);
    let { model } = read;
    for (file of clipsFrom) {
      const added = await (await import('./clips-from')).withClipsFrom(model, file, readEncoding);
      notices.push(...added.notices);
      model = added.model;
    }
    file = input;
    for (const operation of operations) {
      const { operate, reportChange } = await import('../../shared/edit/operations');
      const edited = await operate({ model, ids: [] }, operation);
      notices.push(`${OPTION_NAMES[operation[0]]}: ${reportChange(model, edited.model)}.`, ...edited.notices);
      model = edited.model;
    }
    const finder = new TextureFinder(input, textureFolders);
    const renamings: string[] = [];
    const { bytes, losses } = await exportModel(model, options, {
      async loadTexture(path) {
        const found = await finder.find(await spellingsOnDisk(path, model.encoding));
        return found ? (found.isNearby ? found.bytes : 'distant') : 'missing';
      },
      async placeImage(name, image) {
        file = output;
        await makeFolder(dirname(output));
        const placed = await placeImage(output, name, image);
        file = input;
        if (placed !== name) renamings.push(`another image is called "${name}", so this one is written as "${placed}".`);
        return placed;
      },
    });
    notices.push(...losses, ...renamings);
    file = output;
    await writeAtomically(output, bytes);
    return { notices };
  } catch (error) {
    return { notices, failure: { file, reason: reasonOf(error) } };
  }
}
