import { ModelError } from '../formats/errors';
import { t } from '../language/translate';
import { checkImageSize, type ImageKind, type Pixels, withUnusedAlphaFilled } from './image';

type Decoder = (bytes: Uint8Array, view: DataView) => Promise<Pixels>;

/** JPEG is missing because nothing needs its pixels: browsers and glTF both take it as it is. */
const DECODERS: Readonly<Record<Exclude<ImageKind, 'jpeg'>, Decoder>> = {
  async png(bytes, view) {
    checkImageSize(view.getUint32(16), view.getUint32(20));
    const { decode, convertIndexedToRgb } = await import('fast-png');
    const png = decode(bytes);
    const { width, height, palette, depth } = png;
    const source = palette ? convertIndexedToRgb(png) : png.data;
    const channels = palette ? palette[0].length : png.channels;
    const bits = palette ? 8 : depth;
    const rowLength = bits < 8 ? Math.ceil((width * bits) / 8) : width * channels;
    const data = new Uint8Array(width * height * 4).fill(255);
    for (let pixel = 0; pixel < width * height; pixel++) {
      for (let k = 0; k < (channels % 2 ? 3 : 4); k++) {
        const bit = (pixel % width) * bits;
        const value =
          bits < 8
            ? (source[Math.floor(pixel / width) * rowLength + (bit >> 3)] >> (8 - bits - (bit & 7))) & (2 ** bits - 1)
            : source[pixel * channels + (channels > 2 ? k : Number(k === 3))];
        data[pixel * 4 + k] = bits === 8 ? value : (value * 255) / (2 ** bits - 1);
      }
    }
    return { width, height, data };
  },
  async bmp(bytes, view) {
    if (view.getUint32(14, true) > 12) checkImageSize(view.getInt32(18, true), Math.abs(view.getInt32(22, true)));
    const [{ Buffer }, { decode }] = await Promise.all([import('buffer'), import('bmp-ts')]);
    // bmp-ts counts on Node's global.
    globalThis.Buffer ??= Buffer;
    const { width, height, data } = decode(Buffer.from(bytes), { toRGBA: true });
    const pixels = { width, height, data: new Uint8Array(data) };
    // Windows ignores the fourth byte of a plain 32-bit bitmap, but D3DX and MikuMikuDance take it as alpha.
    if (view.getUint16(28, true) === 32 && view.getUint32(30, true) === 0) {
      const [first, isBottomUp] = [view.getUint32(10, true), view.getInt32(22, true) > 0];
      for (let pixel = 0; pixel < width * height; pixel++) {
        const row = Math.floor(pixel / width);
        pixels.data[pixel * 4 + 3] = bytes[first + (pixel + (isBottomUp ? (height - 1 - 2 * row) * width : 0)) * 4 + 3];
      }
    }
    return withUnusedAlphaFilled(pixels);
  },
  dds: async (bytes) => withUnusedAlphaFilled((await import('./dds')).decodeDds(bytes)),
  async tga(bytes, view) {
    if (![1, 2, 3, 9, 10, 11].includes(bytes[2])) throw new ModelError(t('this is not a BMP, TGA, DDS, PNG or JPEG image.'));
    checkImageSize(view.getUint16(12, true), view.getUint16(14, true));
    const { TGALoader } = await import('three/addons/loaders/TGALoader.js');
    return withUnusedAlphaFilled(new TGALoader().parse(Uint8Array.from(bytes).buffer) as unknown as Pixels);
  },
};

export function decodeImage(bytes: Uint8Array, kind: keyof typeof DECODERS): Promise<Pixels> {
  return DECODERS[kind](bytes, new DataView(bytes.buffer, bytes.byteOffset, bytes.length));
}
