/** A number as people type it: with a decimal comma, or in the full-width digits of an IME. Nothing if it is not one. */
export function parseNumber(text: string): number | undefined {
  const plain = text
    .normalize('NFKC')
    .trim()
    .replace(/[−ー]/, '-')
    .replace(/[,、。]/, '.');
  const value = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) ? Number(plain) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

export function formatNumber(value: number): string {
  return String(Math.abs(value) < 5e-7 ? 0 : Number(value.toPrecision(6)));
}
