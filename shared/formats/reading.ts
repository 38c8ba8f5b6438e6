import { msg, t, type Values } from '../language/translate';
import type { Model, TextEncoding } from '../model/model';
import { CutShortError, ModelError } from './errors';

export interface ReadOptions {
  /** How names read. Guessed when absent. */
  readonly encoding?: TextEncoding;
  /** The caller knows, by a faster means than ours, that no byte is above 127. */
  readonly isAscii?: boolean;
  /** Return what comes before the cut in a file that is cut short. */
  readonly salvage?: boolean;
  /** Fetches a file that a `.gltf` names, by its relative path. */
  readonly readResource?: (path: string) => Promise<Uint8Array | undefined>;
  readonly onProgress?: (share: number) => void;
}

export interface ReadResult {
  readonly model: Model;
  /** What the reader repaired or left out. */
  readonly notices: readonly string[];
}

const MOST_NOTICES = 100;
const PROGRESS_STEP = 1 << 21;

const TOO_MANY = {
  vertex: msg('the vertex count, {{count}}, is more than this file could hold.'),
  face: msg('the face count, {{count}}, is more than this file could hold.'),
  key: msg('the key count, {{count}}, is more than this file could hold.'),
  weight: msg('the weight count, {{count}}, is more than this file could hold.'),
};

const PLACES = {
  line: msg('line {{at}}'),
  offset: msg('offset {{at}}'),
  inflatedOffset: msg('inflated offset {{at}}'),
};

/** One reading of one file: its notices, errors and progress, each with its place. */
export class Reading {
  /** The offset from which `progress` has something new to say. */
  nextProgressAt = PROGRESS_STEP;
  private readonly noticed = new Map<string, { message: string; values?: Values; at?: number; count: number }>();

  constructor(
    private readonly bytes: Uint8Array,
    private readonly placeBy: keyof typeof PLACES,
    readonly options: ReadOptions,
  ) {}

  progress(at: number): void {
    this.nextProgressAt = at + PROGRESS_STEP;
    this.options.onProgress?.(at / this.bytes.length);
  }

  /** `message` is marked with `msg`, and translated once at the end, since a bad file may repeat it for every row. */
  notice(message: string, at?: number, values?: Values): void {
    const key = values ? `${message}${Object.values(values)}` : message;
    const known = this.noticed.get(key);
    if (known) known.count++;
    else if (this.noticed.size < MOST_NOTICES) this.noticed.set(key, { message, values, at, count: 1 });
  }

  error(message: string, at: number): ModelError {
    return new ModelError(`${this.places([at]).get(at)}: ${message}`);
  }

  /** Throws, unless the caller asked for the readable part. */
  cutShort(message: string, values?: Values): void {
    const at = this.bytes.length - 1;
    if (!this.options.salvage) throw new CutShortError(this.error(t(message, values), at).message);
    this.notice(message, at, values);
  }

  /** Refuses a count that the file is too small to back. */
  checkCount(count: number, what: keyof typeof TOO_MANY, at: number): void {
    if (count > this.bytes.length && count > 1e7) {
      throw this.error(t(TOO_MANY[what], { count: count.toLocaleString('en') }), at);
    }
  }

  result(model: Model): ReadResult {
    const places = this.places([...this.noticed.values()].flatMap(({ at }) => at ?? []));
    const notices = [...this.noticed.values()].map(({ message, values, at, count }) => {
      const notice = `${at === undefined ? '' : `${places.get(at)}: `}${t(message, values)}`;
      return count > 1 ? t('{{notice}} ({{count}} times)', { notice, count: count.toLocaleString('en') }) : notice;
    });
    return { model, notices };
  }

  /** Lines are counted only now, and in one pass, so that scanning need not. */
  private places(offsets: number[]): Map<number, string> {
    if (this.placeBy !== 'line') return new Map(offsets.map((at) => [at, t(PLACES[this.placeBy], { at })]));
    const lineEnd = this.bytes.subarray(0, 1 << 16).includes(10) ? 10 : 13;
    const places = new Map<number, string>();
    let line = 1;
    let end = this.bytes.indexOf(lineEnd);
    for (const at of offsets.sort((a, b) => a - b)) {
      for (; end >= 0 && end < at; end = this.bytes.indexOf(lineEnd, end + 1)) line++;
      places.set(at, t(PLACES.line, { at: line }));
    }
    return places;
  }
}
