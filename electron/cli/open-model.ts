import { isAscii } from 'node:buffer';
import { readModel } from '../../shared/formats/read';
import type { ReadResult } from '../../shared/formats/reading';
import type { TextEncoding } from '../../shared/model/model';
import { readResource, readWholeFile } from '../host/files';

export async function openModel(path: string, encoding: TextEncoding | undefined): Promise<ReadResult> {
  const likelyReader = (): Promise<unknown> | false =>
    /\.x$/i.test(path) ? import('../../shared/formats/x/read') : /\.ase$/i.test(path) && import('../../shared/formats/ase/read');
  const [bytes] = await Promise.all([readWholeFile(path), likelyReader()]);
  return readModel(bytes, {
    encoding,
    isAscii: isAscii(bytes),
    readResource: async (name) => (await readResource(path, name)) ?? undefined,
  });
}
