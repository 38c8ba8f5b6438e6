// Decimal text to doubles, straight from bytes, and exactly as `parseFloat` would give them.

const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const [PLUS, MINUS, POINT, ZERO] = [43, 45, 46, 48];
const ascii = new TextDecoder('latin1');

/**
 * Reads the number at `start` into `out[at]`, and returns where it ends: `start` if there is none.
 * `decimalMark` is accepted as well as a point.
 */
export function scanNumber(bytes: Uint8Array, start: number, out: Float64Array, at: number, decimalMark: number): number {
  let end = start;
  let byte = bytes[end];
  const negative = byte === MINUS;
  if (negative) byte = bytes[++end];
  const first = end;
  let digits = 0;
  for (; byte >= ZERO && byte <= ZERO + 9; byte = bytes[++end]) digits = digits * 10 + (byte - ZERO);
  if (end === first) return scanRareNumber(bytes, start, out, at);
  let decimals = 0;
  if (byte === POINT || byte === decimalMark) {
    const point = end;
    for (byte = bytes[++end]; byte >= ZERO && byte <= ZERO + 9; byte = bytes[++end]) digits = digits * 10 + (byte - ZERO);
    decimals = end - point - 1;
  }
  // Up to 15 digits, the integer and the power of ten are both exact, so one division rounds rightly.
  if (end - first > 15 || (byte | 32) === 101 || byte === 35) return scanRareNumber(bytes, start, out, at, end);
  const value = digits / POWERS_OF_TEN[decimals];
  out[at] = negative ? -value : value;
  return end;
}

const FINITE = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?/i;
/** As the C libraries of Windows and others print infinities and NaNs. */
const NOT_FINITE = /^[-+]?(\d\.#\w+|nan(\(\w*\))?(?!\w)|inf(inity)?(?!\w))/i;

/** Exponents, long fractions, signs and non-finite values. `plainEnd` is where plain digits stopped. */
function scanRareNumber(bytes: Uint8Array, start: number, out: Float64Array, at: number, plainEnd = start): number {
  const letter = bytes[start] | 32;
  const signed = bytes[start] === PLUS || bytes[start] === MINUS || bytes[start] === POINT;
  if (plainEnd === start && !signed && letter !== 110 && letter !== 105) return start;
  const read = ascii.decode(bytes.subarray(start, plainEnd + 32));
  const text = read.slice(0, plainEnd - start).replace(',', '.') + read.slice(plainEnd - start);
  const notFinite = NOT_FINITE.exec(text);
  const match = notFinite ?? FINITE.exec(text);
  if (!match) return start;
  const value = notFinite ? Number.NaN : Number(match[0]);
  out[at] = Number.isFinite(value) ? value : 0;
  if (!Number.isFinite(value)) nonFinite.push(start);
  return start + match[0].length;
}

const nonFinite: number[] = [];

/** Where, since the last call, a number that is not finite was read as 0. */
export function takeNonFinitePlaces(): number[] {
  return nonFinite.splice(0);
}

/** Room for runs of numbers of unknown length, shared so that short runs cost no allocation. */
export class NumberPool {
  values = new Float64Array(0);
  /** The current run lies from `start` up to `end`. */
  start = 0;
  end = 0;

  /** Moves the current run to a new block. `bytesLeft` in the file say how much more may come. */
  grow(bytesLeft: number, needed = 64): void {
    const run = this.values.subarray(this.start, this.end);
    // Pages that are never written cost nothing, so guessing high is cheaper than copying.
    this.values = new Float64Array(run.length * 2 + Math.min(bytesLeft >> 2, 1 << 26) + needed);
    this.values.set(run);
    this.start = 0;
    this.end = run.length;
  }

  finishRun(): Float64Array {
    const run = this.values.subarray(this.start, this.end);
    this.start = this.end;
    return run;
  }
}

/** Several runs as one. A single run is not copied. */
export function joinRuns(runs: readonly Float64Array[]): Float64Array {
  if (runs.length === 1) return runs[0];
  const joined = new Float64Array(runs.reduce((total, run) => total + run.length, 0));
  let at = 0;
  for (const run of runs) {
    joined.set(run, at);
    at += run.length;
  }
  return joined;
}
