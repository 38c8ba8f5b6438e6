// Tiny images, built byte by byte. Each takes rows of [red, green, blue, alpha], top row first.
type Rows = readonly (readonly number[])[][];

const words = (size: number, ...values: number[]): number[] =>
  values.flatMap((value) => Array.from({ length: size }, (_, at) => (value >>> (at * 8)) & 255));
const bgra = ([red, green, blue, alpha]: readonly number[]): number[] => [blue, green, red, alpha];

export function bmpOf(rows: Rows, channels: 3 | 4 = 3): Uint8Array {
  const data = rows
    .toReversed()
    .flatMap((row) => [
      ...row.flatMap((pixel) => bgra(pixel).slice(0, channels)),
      ...Array((4 - ((row.length * channels) % 4)) % 4).fill(0),
    ]);
  return Uint8Array.from([
    66,
    77,
    ...words(4, 54 + data.length, 0, 54, 40, rows[0].length, rows.length),
    ...words(2, 1, channels * 8),
    ...words(4, 0, data.length, 0, 0, 0, 0),
    ...data,
  ]);
}

export function tgaOf(rows: Rows): Uint8Array {
  return Uint8Array.from([
    0,
    0,
    2,
    ...Array(9).fill(0),
    ...words(2, rows[0].length, rows.length),
    32,
    8,
    ...rows.toReversed().flat().flatMap(bgra),
  ]);
}

export function ddsOf(width: number, height: number, format: string | readonly number[], data: readonly number[]): Uint8Array {
  const pixelFormat =
    typeof format === 'string'
      ? [...words(4, 4), ...new TextEncoder().encode(format), ...Array(20).fill(0)]
      : words(4, 0x41, 0, ...format);
  return Uint8Array.from([
    68,
    68,
    83,
    32,
    ...words(4, 124, 0x1007, height, width),
    ...Array(56).fill(0),
    ...words(4, 32),
    ...pixelFormat,
    ...Array(20).fill(0),
    ...data,
  ]);
}
