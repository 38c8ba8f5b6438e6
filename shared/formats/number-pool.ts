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

  /** Later runs overwrite those finished so far. New pages cost more than the scanning that fills them. */
  release(): void {
    this.start = 0;
    this.end = 0;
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
