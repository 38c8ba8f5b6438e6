/** A GUID's first three fields are little-endian. The order is its own inverse. */
const BYTE_ORDER = [3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15];

export function guidFromBytes(bytes: Uint8Array): string {
  const hex = BYTE_ORDER.map((at) => bytes[at].toString(16).padStart(2, '0')).join('');
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

export function guidToBytes(guid: string): Uint8Array {
  const hex = guid.replaceAll('-', '');
  return Uint8Array.from(BYTE_ORDER, (at) => Number.parseInt(hex.slice(at * 2, at * 2 + 2), 16));
}
