import { CAPITAL_E, COMMA, HASH, MINUS, POINT, SEMICOLON, SMALL_E, SPACE, ZERO } from './characters';
import type { Reading } from './reading';
import { NOT_FINITE_NOTICE } from './repairs';

const POWERS_OF_TEN = Float64Array.from({ length: 10 }, (_, power) => Number(`1e${power}`));
const LONGEST_NUMBER = 700;
const STARTS_NUMBER = new Set([...'+-.0123456789nNiI'].map((character) => character.charCodeAt(0)));
const FINITE = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/i;
/** As the C libraries of Windows and others print infinities and NaNs. */
const NOT_FINITE = /^[-+]?(\d\.#\w+|nan(\(\w*\))?(?!\w)|inf(inity)?(?!\w))/i;

/** Decimal text to doubles, straight from bytes, and exactly as `parseFloat` would give them. */
export class NumberScanner {
  at = 0;
  private readonly view: DataView;
  private readonly skipped = new Uint8Array(256);
  /** A separator lies here, so a number that starts before it ends without running off the file. */
  private readonly safeEnd: number;

  /** `decimalMark` is accepted as well as a point. */
  constructor(
    private readonly bytes: Uint8Array,
    separators: readonly number[],
    private readonly decimalMark: number,
    private readonly reading: Reading,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (const separator of separators) this.skipped[separator] = 1;
    let end = Math.max(0, bytes.length - 8);
    while (end > 0 && bytes[end] > SPACE && bytes[end] !== SEMICOLON) end--;
    this.safeEnd = end;
  }

  /** Reads numbers from `at` into `out`, from `first` up to `limit` or to something else. Returns where `out` is filled to. */
  scan(out: Float64Array, first: number, limit: number): number {
    let count = this.scanPlain(out, first, limit);
    while (count < limit && this.scanRare(out, count)) count = this.scanPlain(out, count + 1, limit);
    return count;
  }

  /** Most of the time spent on a large file is spent here, so it keeps to 32-bit arithmetic and calls nothing. */
  private scanPlain(out: Float64Array, first: number, limit: number): number {
    const { bytes, view, skipped, safeEnd } = this;
    const mark = (this.decimalMark - ZERO) | 0;
    let at = this.at | 0;
    let count = first | 0;
    while (count < limit && at < safeEnd) {
      const byte = bytes[at];
      if (skipped[byte] === 1) {
        at = (at + 1) | 0;
        continue;
      }
      const start = byte === MINUS ? (at + 1) | 0 : at;
      let end = start;
      let whole = 0;
      let digit = (bytes[end] - ZERO) | 0;
      for (; digit >>> 0 < 10; digit = (bytes[end] - ZERO) | 0) {
        whole = (Math.imul(whole, 10) + digit) | 0;
        end = (end + 1) | 0;
      }
      if (end === start || end - start > 10) break;
      let value = whole >>> 0;
      if (digit === POINT - ZERO || digit === mark) {
        end = (end + 1) | 0;
        const fraction = end;
        let part = 0;
        // Exporters print four decimals or more, and four digits can be checked and summed at once.
        const four = view.getInt32(end, true) ^ 0x30303030;
        if (((four | (four + 0x06060606)) & 0xf0f0f0f0) === 0) {
          const pairs = (Math.imul(four, 10) + (four >> 8)) & 0x00ff00ff;
          part = (Math.imul(pairs & 255, 100) + (pairs >> 16)) | 0;
          end = (end + 4) | 0;
        }
        for (digit = (bytes[end] - ZERO) | 0; digit >>> 0 < 10; digit = (bytes[end] - ZERO) | 0) {
          part = (Math.imul(part, 10) + digit) | 0;
          end = (end + 1) | 0;
        }
        if (end - fraction > 9 || end - start > 16 || fraction - start > 10) break;
        // Up to 15 digits, the integer and the power of ten are both exact, so one division rounds rightly.
        const scale = POWERS_OF_TEN[(end - fraction) | 0];
        value = (value * scale + part) / scale;
      } else if (end - start === 10 && !(bytes[start] < ZERO + 4 || (bytes[start] === ZERO + 4 && bytes[start + 1] < ZERO + 2))) {
        // Ten digits are common in packed vertex data, and fit 32 bits below 4,200,000,000.
        break;
      }
      if (digit === SMALL_E - ZERO || digit === CAPITAL_E - ZERO || digit === HASH - ZERO) break;
      out[count] = byte === MINUS ? -value : value;
      count = (count + 1) | 0;
      at = end;
    }
    this.at = at;
    return count;
  }

  /** Exponents, long fractions, plus signs, non-finite values, and whatever is near the end of the file. */
  private scanRare(out: Float64Array, place: number): boolean {
    const { bytes, decimalMark } = this;
    while (this.at < bytes.length && this.skipped[bytes[this.at]]) this.at++;
    if (this.at >= bytes.length || !STARTS_NUMBER.has(bytes[this.at])) return false;
    let text = '';
    for (let at = this.at; at < bytes.length && text.length < LONGEST_NUMBER; at++) {
      const byte = bytes[at] === decimalMark ? POINT : bytes[at];
      if (byte <= SPACE || byte === SEMICOLON || byte === COMMA) break;
      text += String.fromCharCode(byte);
    }
    const match = NOT_FINITE.exec(text) ?? FINITE.exec(text);
    if (!match) return false;
    const value = Number(match[0]);
    if (!Number.isFinite(value)) this.reading.notice(NOT_FINITE_NOTICE, this.at);
    out[place] = Number.isFinite(value) ? value : 0;
    this.at += match[0].length;
    return true;
  }
}
