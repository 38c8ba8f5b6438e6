const MIB = 2 ** 20;

export const LIMITS = {
  fileBytes: 2047 * MIB,
  inflatedBytes: 2047 * MIB,
  /** Real models shrink to a tenth or so. The ratio is checked only above `inflatedBytesAtAnyRatio`. */
  inflationRatio: 100,
  inflatedBytesAtAnyRatio: 32 * MIB,
  nesting: 1000,
} as const;

export function inMebibytes(bytes: number): string {
  return `${Math.ceil(bytes / MIB).toLocaleString('en')} MiB`;
}
