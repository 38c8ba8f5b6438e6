// AnimationKey: a type, a count, and for each key a time, a size and that many values.
import { msg, t } from '../../language/translate';
import { FLIP_Z } from '../../model/axes';
import { CHANNEL_WIDTHS, type Channel, type Keys, sortedKeys } from '../../model/clip';
import type { Reading } from '../reading';
import { numbersOf, type Parsed } from './parse';

/** In the order that exporters write them. */
export const KEY_TYPES = { rotation: 0, scale: 1, position: 2, matrix: 4 } as const;
export type KeyChannel = keyof typeof KEY_TYPES;

/** Where each of the document's numbers stands in a key, and its sign there. */
const LAYOUTS: Readonly<Record<KeyChannel, { readonly places: Uint8Array; readonly signs: Float64Array }>> = {
  // The file has w first and is conjugated; with the change of hand, only z keeps the other sign.
  rotation: { places: Uint8Array.of(1, 2, 3, 0), signs: Float64Array.of(1, 1, -1, 1) },
  scale: { places: Uint8Array.of(0, 1, 2), signs: Float64Array.of(1, 1, 1) },
  position: { places: Uint8Array.of(0, 1, 2), signs: Float64Array.of(1, 1, -1) },
  matrix: { places: new Uint8Array(16).map((_, cell) => cell), signs: Float64Array.from(FLIP_Z.matrix(Array(16).fill(1))) },
};

const UNEVEN_KEYS: Readonly<Record<KeyChannel, string>> = {
  rotation: msg('not every rotation key has {{width}} values.'),
  scale: msg('not every scale key has {{width}} values.'),
  position: msg('not every position key has {{width}} values.'),
  matrix: msg('not every matrix key has {{width}} values.'),
};

/** The size of the keys says more than their type: real files put matrices under 2, 3 and 4. */
function channelOf(type: number, size: number | undefined): KeyChannel | undefined {
  if (size === 16) return 'matrix';
  if (size === 4 && type === 0) return 'rotation';
  const named = (['rotation', 'scale', 'position', 'matrix', 'matrix'] as const)[type];
  return size === undefined || (size === 3 && (type === 1 || type === 2)) ? named : undefined;
}

/** Hands out arrays from shared blocks: a crowd has thousands of short tracks, and a buffer for each is slow. */
export class KeyStore {
  private block = new Float64Array(0);
  private used = 0;

  take(length: number): Float64Array {
    if (this.used + length > this.block.length) {
      this.block = new Float64Array(Math.max(length, Math.min(1 << 20, this.block.length * 4 + 256)));
      this.used = 0;
    }
    this.used += length;
    return this.block.subarray(this.used - length, this.used);
  }
}

/** Nothing for keys of a kind that moves no frame. */
export function readKeys(object: Parsed, store: KeyStore, reading: Reading): { channel: KeyChannel; keys: Keys } | undefined {
  const numbers = numbersOf(object);
  reading.checkCount(numbers[1], 'key', object.at);
  const channel = channelOf(numbers[0], numbers[3]);
  if (!channel) return undefined;
  const width = CHANNEL_WIDTHS[channel];
  const count = Math.max(0, Math.floor((numbers.length - 2) / (width + 2)));
  const keys = { times: store.take(count), values: store.take(count * width) };
  const sorted = copyKeys(numbers, keys, channel);
  if (sorted === undefined || (!object.cut && numbers.length > 2 + count * (width + 2))) {
    throw reading.error(t(UNEVEN_KEYS[channel], { width }), object.at);
  }
  if (count !== numbers[1] && !object.cut)
    reading.notice(msg('a key count disagrees with its keys, which were followed instead.'), object.at);
  if (!sorted) reading.notice(msg('keys out of time order were sorted.'), object.at);
  return { channel, keys: sorted ? keys : sortedKeys(keys, width) };
}

/** Says whether the keys are in time order, or nothing if one has another size. */
function copyKeys(numbers: Float64Array, { times, values }: Keys, channel: KeyChannel): boolean | undefined {
  const { places, signs } = LAYOUTS[channel];
  const width = places.length;
  let sorted = true;
  for (let key = 0, from = 2, to = 0; key < times.length; key++, from += width + 2) {
    if (numbers[from + 1] !== width) return undefined;
    // A time before zero is a huge DWORD in a binary file.
    times[key] = numbers[from] >= 2 ** 31 ? numbers[from] | 0 : numbers[from];
    if (key > 0 && times[key] < times[key - 1]) sorted = false;
    for (let k = 0; k < width; k++) values[to++] = numbers[from + 2 + places[k]] * signs[k];
  }
  return sorted;
}

export function keysData({ times, values }: Keys, channel: Channel & KeyChannel): Float64Array {
  const { places, signs } = LAYOUTS[channel];
  const width = places.length;
  const numbers = new Float64Array(2 + times.length * (width + 2));
  numbers[0] = KEY_TYPES[channel];
  numbers[1] = times.length;
  for (let key = 0, to = 2, from = 0; key < times.length; key++, to += width + 2) {
    numbers[to] = times[key];
    numbers[to + 1] = width;
    for (let k = 0; k < width; k++) numbers[to + 2 + places[k]] = values[from++] * signs[k];
  }
  return numbers;
}
