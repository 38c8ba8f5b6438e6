import { t } from '../language/translate';
import { isUtf16, withoutByteOrderMark } from './encoding';
import { ModelError } from './errors';
import { inMebibytes, LIMITS } from './limits';
import type { ReadOptions, ReadResult } from './reading';
import { looksLikeX } from './x/header';

const HEAD_BYTES = 1 << 16;

/** Reads a model of any format. The content decides which, since extensions lie. */
export async function readModel(file: Uint8Array, options: ReadOptions = {}): Promise<ReadResult> {
  checkFileSize(file.length);
  // A Node Buffer's `slice` shares memory, and it would make the scanners see two kinds of array.
  const { bytes, encoding } = withoutByteOrderMark(new Uint8Array(file.buffer, file.byteOffset, file.length));
  const chosen = options.encoding && !isUtf16(options.encoding) ? options.encoding : undefined;
  const forText = { ...options, encoding: encoding ?? chosen };
  const head = new TextDecoder('latin1').decode(bytes.subarray(0, HEAD_BYTES));
  if (looksLikeX(head)) return (await import('./x/read')).readX(bytes, head, forText);
  if (/^(glTF|\s*\{\s*")/.test(head)) return (await import('./gltf/read')).readGltf(bytes, options);
  if (/^\s*\*(3DSMAX_ASCIIEXPORT|SCENE|MATERIAL_LIST|\w+OBJECT)\b/im.test(head))
    return (await import('./ase/read')).readAse(bytes, forText);
  throw new ModelError(whatElse(bytes, head));
}

export function checkFileSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes)
    throw new ModelError(
      t('it has {{size}}, past the limit of {{limit}}.', { size: inMebibytes(bytes), limit: inMebibytes(LIMITS.fileBytes) }),
    );
}

function whatElse(bytes: Uint8Array, head: string): string {
  if (head.trim() === '') return t('the file is empty.');
  if (bytes[4] === 0xe0 && bytes[5] === 0xa5) return t('this is an Aseprite drawing, not a 3ds Max model.');
  if (head.startsWith('ASEF')) return t('this is an Adobe colour swatch file, not a 3ds Max model.');
  if (head.startsWith('version https://git-lfs')) return t('this is a Git LFS pointer. Run "git lfs pull" to fetch the model.');
  if (/^\s*<(!doctype html|html)/i.test(head)) return t('this is a web page. Download the raw file instead.');
  return t('line 1: this is not a model. A .x file starts with "xof", and an .ase file with "*3DSMAX_ASCIIEXPORT".');
}
