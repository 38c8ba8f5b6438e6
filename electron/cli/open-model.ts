import { readModel } from '../../shared/formats/read';
import type { ReadResult } from '../../shared/formats/reading';
import type { TextEncoding } from '../../shared/model/model';
import { readResource, readWholeFile } from '../host/files';

export async function openModel(path: string, encoding: TextEncoding | undefined): Promise<ReadResult> {
  return readModel(await readWholeFile(path), { encoding, readResource: async (name) => (await readResource(path, name)) ?? undefined });
}
