import { decodeImage } from './decode';
import { imageKind, type Pixels } from './image';

/** Uncompressed and bottom row first, which is the form that every old engine reads. */
function encodeTga({ width, height, data }: Pixels): Uint8Array {
  const bytes = new Uint8Array(18 + data.length);
  bytes.set([0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, width & 255, width >> 8, height & 255, height >> 8, 32, 8]);
  for (let row = height - 1, to = 18; row >= 0; row--) {
    for (let from = row * width * 4; from < (row + 1) * width * 4; from += 4)
      for (const channel of [2, 1, 0, 3]) bytes[to++] = data[from + channel];
  }
  return bytes;
}

export async function convertImage(bytes: Uint8Array, to: 'png' | 'tga'): Promise<Uint8Array> {
  const kind = imageKind(bytes);
  if (kind === to) return bytes;
  const { width, height, data } =
    kind === 'jpeg' ? (await import('jpeg-js')).decode(bytes, { useTArray: true }) : await decodeImage(bytes, kind);
  return to === 'tga' ? encodeTga({ width, height, data }) : (await import('fast-png')).encode({ width, height, data });
}
