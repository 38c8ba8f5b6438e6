import { ModelError } from '../formats/errors';
import { t } from '../language/translate';

/** Red, green, blue and alpha bytes, top row first. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** `mask` is alpha that is only ever on or off, apart from the edges between. */
export type AlphaKind = 'opaque' | 'mask' | 'blend';

export type ImageKind = 'png' | 'jpeg' | 'bmp' | 'dds' | 'tga';

/** By content, since games renamed their textures freely. TGA has no signature. */
export function imageKind(bytes: Uint8Array): ImageKind {
  const signature = String.fromCharCode(...bytes.subarray(0, 4));
  if (signature === '\x89PNG') return 'png';
  if (signature.startsWith('\xff\xd8')) return 'jpeg';
  if (signature.startsWith('BM')) return 'bmp';
  return signature === 'DDS ' ? 'dds' : 'tga';
}

const LONGEST_SIDE = 16384;

export function checkImageSize(width: number, height: number): void {
  if (!(width > 0 && height > 0 && width <= LONGEST_SIDE && height <= LONGEST_SIDE)) {
    throw new ModelError(
      t('an image of {{width}} × {{height}} pixels is damaged, or past the limit of {{limit}} a side.', {
        width,
        height,
        limit: LONGEST_SIDE,
      }),
    );
  }
}

export function alphaKind({ data }: Pixels): AlphaKind {
  let [clear, partial] = [0, 0];
  for (let at = 3; at < data.length; at += 4) {
    if (data[at] < 16) clear++;
    else if (data[at] < 240) partial++;
  }
  if (clear + partial === 0) return 'opaque';
  return partial < clear / 2 && partial < data.length / 16 ? 'mask' : 'blend';
}

/** Paint programs write a fourth channel of zeros, and no one means a texture to be invisible. */
export function withUnusedAlphaFilled(pixels: Pixels): Pixels {
  const { data } = pixels;
  for (let at = 3; at < data.length; at += 4) if (data[at] > 0) return pixels;
  for (let at = 3; at < data.length; at += 4) data[at] = 255;
  return pixels;
}
