import type { ReadResult } from '../../../shared/formats/reading';
import { MODEL_EXTENSIONS } from '../../../shared/host';
import { fileName } from '../../../shared/model/texture-path';
import { pickFile } from '../../state/dialogs';
import { readSource, sourceAt } from './read';
import { startFolder } from './start-folder';

/** Asks for a file to take something from, and reads it without opening it. */
export async function readOtherModel(title: string): Promise<(ReadResult & { path: string; name: string }) | undefined> {
  const path = await pickFile({ kind: 'open', title, start: startFolder(), extensions: MODEL_EXTENSIONS });
  if (!path) return undefined;
  const read = await readSource(sourceAt(path));
  return read && { ...read, path, name: fileName(path) };
}
