import { expose, transfer } from 'comlink';
import { decodeImage } from '../../shared/images/decode';
import { type AlphaKind, alphaKind, imageKind, type Pixels } from '../../shared/images/image';
import { type Language, setLanguage } from '../../shared/language/languages';
import { holdLifeLine } from './life-line';

export interface DecodedImage {
  readonly bitmap: ImageBitmap;
  readonly alpha: AlphaKind;
}

/** Direct3D knew nothing of colour profiles. */
const AS_STORED: ImageBitmapOptions = { premultiplyAlpha: 'none', colorSpaceConversion: 'none' };

function pixelsOf(bitmap: ImageBitmap): Pixels {
  const { width, height } = bitmap;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context?.drawImage(bitmap, 0, 0);
  return { width, height, data: new Uint8Array(context?.getImageData(0, 0, width, height).data.buffer ?? new ArrayBuffer(0)) };
}

async function decode(bytes: Uint8Array, language: Language): Promise<DecodedImage> {
  await setLanguage(language);
  const kind = imageKind(bytes);
  if (kind === 'png' || kind === 'jpeg') {
    const bitmap = await createImageBitmap(new Blob([bytes as BlobPart]), AS_STORED);
    return transfer({ bitmap, alpha: kind === 'jpeg' ? 'opaque' : alphaKind(pixelsOf(bitmap)) }, [bitmap]);
  }
  const pixels = await decodeImage(bytes, kind);
  const bitmap = await createImageBitmap(
    new ImageData(new Uint8ClampedArray(pixels.data), pixels.width, pixels.height),
    AS_STORED,
  );
  return transfer({ bitmap, alpha: alphaKind(pixels) }, [bitmap]);
}

export type DecodeImage = typeof decode;
expose(decode);
holdLifeLine();
