import { decodeImage } from './decode';
import { type AlphaKind, alphaKind, imageKind } from './image';

/** An image in one of the two forms that glTF takes. */
export interface WebImage {
  readonly bytes: Uint8Array;
  readonly mimeType: 'image/png' | 'image/jpeg';
  readonly alpha: AlphaKind;
}

export async function toWebImage(bytes: Uint8Array): Promise<WebImage> {
  const kind = imageKind(bytes);
  if (kind === 'jpeg') return { bytes, mimeType: 'image/jpeg', alpha: 'opaque' };
  const pixels = await decodeImage(bytes, kind);
  const png =
    kind === 'png' ? bytes : (await import('fast-png')).encode({ width: pixels.width, height: pixels.height, data: pixels.data });
  return { bytes: png, mimeType: 'image/png', alpha: alphaKind(pixels) };
}
