// Decoded on the CPU, so that one path serves the viewport, thumbnails and `.glb` export.

import decodeDxt from 'decode-dxt';
import { ModelError } from '../formats/errors';
import { t } from '../language/translate';
import { checkImageSize, type Pixels } from './image';

const HEADER_BYTES = 128;
const DX10_HEADER_BYTES = 20;
const [HAS_ALPHA, HAS_FOUR_CC, IS_LUMINANCE] = [0x3, 0x4, 0x20000];
/** The DXGI formats BC1 to BC3, under their older names. */
const DXGI_NAMES: Readonly<Record<number, string>> = { 71: 'dxt1', 72: 'dxt1', 74: 'dxt3', 75: 'dxt3', 77: 'dxt5', 78: 'dxt5' };

/** The largest level of the first face. */
export function decodeDds(bytes: Uint8Array): Pixels {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const field = (at: number): number => view.getUint32(at, true);
  const [height, width, flags] = [field(12), field(16), field(80)];
  checkImageSize(width, height);
  const need = (start: number, length: number): DataView => {
    if (start + length > bytes.length) throw new ModelError(t('the image is cut short.'));
    return new DataView(bytes.buffer, bytes.byteOffset + start, length);
  };

  if (!(flags & HAS_FOUR_CC)) {
    const size = field(88) / 8;
    if (![1, 2, 3, 4].includes(size))
      throw new ModelError(t('DDS images of {{bits}} bits a pixel are not supported.', { bits: field(88) }));
    const [red, green, blue] = [92, 96, 100].map((at) => field(flags & IS_LUMINANCE ? 92 : at));
    return {
      width,
      height,
      data: unpack(need(HEADER_BYTES, width * height * size), size, [red, green, blue, flags & HAS_ALPHA ? field(104) : 0]),
    };
  }
  const fourCc = String.fromCharCode(...bytes.subarray(84, 88)).toLowerCase();
  const format = fourCc === 'dx10' ? DXGI_NAMES[field(HEADER_BYTES)] : fourCc;
  if (!/^dxt[1-5]$/.test(format ?? '')) throw new ModelError(t('of compressed DDS images, only DXT1 to DXT5 are supported.'));
  const [wide, high] = [Math.ceil(width / 4) * 4, Math.ceil(height / 4) * 4];
  const blocks = need(HEADER_BYTES + (fourCc === 'dx10' ? DX10_HEADER_BYTES : 0), (wide * high) / (format === 'dxt1' ? 2 : 1));
  const data = decodeDxt(blocks, wide, high, format);
  for (let row = 1; row < height && wide > width; row++)
    data.copyWithin(row * width * 4, row * wide * 4, (row * wide + width) * 4);
  return { width, height, data: data.subarray(0, width * height * 4) };
}

function unpack(source: DataView, size: number, masks: readonly number[]): Uint8Array {
  const data = new Uint8Array((source.byteLength / size) * 4);
  for (let from = 0, to = 0; from < source.byteLength; from += size, to += 4) {
    let pixel = 0;
    for (let k = 0; k < size; k++) pixel |= source.getUint8(from + k) << (k * 8);
    for (let k = 0; k < 4; k++) data[to + k] = masks[k] ? Math.round((((pixel & masks[k]) >>> 0) / masks[k]) * 255) : 255;
  }
  return data;
}
