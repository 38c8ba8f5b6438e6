// The hot loops of the `.ase` reader: rows of a list, from bytes to numbers.
import { msg, t } from '../../language/translate';
import { CLOSE, COLON, COMMA, LINE_FEED, MINUS, OPEN, RETURN, SLASH, SPACE, STAR, TAB, ZERO } from '../characters';
import { NumberPool } from '../number-pool';
import { NumberScanner } from '../number-scanner';
import type { Reading } from '../reading';
import { FACE, type ListFormat, widthOf } from './lists';

const ROWS_AT_A_TIME = 512;

/** A tag's name, matched four bytes at a time and in either case. */
class TagPattern {
  private readonly words: Int32Array;
  readonly length: number;

  constructor(name: string) {
    const bytes = new TextEncoder().encode(`*${name}`);
    const view = new DataView(bytes.buffer);
    this.length = bytes.length;
    this.words = Int32Array.from(
      { length: Math.ceil(bytes.length / 4) },
      (_, word) => view.getInt32(Math.min(word * 4, bytes.length - 4), true) | 0x20202020,
    );
  }

  isAt(view: DataView, at: number): boolean {
    const { words, length } = this;
    if (at + length >= view.byteLength) return false;
    const last = words.length - 1;
    for (let word = 0; word < last; word++) if ((view.getInt32(at + word * 4, true) | 0x20202020) !== words[word]) return false;
    return (view.getInt32(at + length - 4, true) | 0x20202020) === words[last] && view.getUint8(at + length) <= STAR;
  }
}

/** Whether the `length` bytes at `later`, four or more, are those at `earlier`. */
function isRepeated(view: DataView, earlier: number, later: number, length: number): boolean {
  if (later + length > view.byteLength) return false;
  for (let at = 0; at < length - 4; at += 4)
    if (view.getInt32(earlier + at, true) !== view.getInt32(later + at, true)) return false;
  return view.getInt32(earlier + length - 4, true) === view.getInt32(later + length - 4, true);
}

const NEXT_FACE = new TagPattern('MESH_FACE');
const SMOOTHING = new TagPattern('MESH_SMOOTHING');
const MATERIAL_ID = new TagPattern('MESH_MTLID');

export class RowScanner {
  /** Where scanning stopped. */
  at = 0;
  /** The file's distinct lists of smoothing groups. */
  readonly groupLists: number[][] = [[]];
  private readonly groupPlaces = new Map<string | number, number>();
  private readonly patterns = new Map<ListFormat, TagPattern[]>();
  private readonly pool = new NumberPool();
  private readonly view: DataView;
  private readonly numbers: NumberScanner;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly reading: Reading,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.numbers = new NumberScanner(bytes, [SPACE, TAB, COLON, COMMA], COMMA, reading);
  }

  /** Reads rows from `start` until something else comes. */
  scan(format: ListFormat, start: number): Float64Array {
    const { pool, reading } = this;
    const width = widthOf(format);
    const patterns = this.patterns.get(format) ?? format.tags.map((tag) => new TagPattern(tag));
    this.patterns.set(format, patterns);
    this.at = start;
    for (let more = true; more; ) {
      const room = ROWS_AT_A_TIME * width;
      if (pool.end + room > pool.values.length) pool.grow(this.bytes.length - this.at, room);
      if (this.at >= reading.nextProgressAt) reading.progress(this.at);
      const limit = pool.end + room;
      if (format.tags[0] === 'MESH_FACE') this.scanFaces(patterns[0], limit);
      else this.scanRows(patterns, width, limit);
      more = pool.end === limit;
    }
    return pool.finishRun();
  }

  private scanRows(patterns: readonly TagPattern[], width: number, limit: number): void {
    const { bytes, view, pool, numbers } = this;
    const { values } = pool;
    const size = bytes.length;
    let { at } = this;
    let row = pool.end;
    for (; row < limit; row += width) {
      while (at < size && bytes[at] <= SPACE) at++;
      const kind = patterns[0].isAt(view, at) ? 0 : patterns.length > 1 && patterns[1].isAt(view, at) ? 1 : -1;
      if (kind < 0) break;
      if (patterns.length > 1) values[row] = kind;
      numbers.at = at + patterns[kind].length;
      const filled = numbers.scan(values, row + patterns.length - 1, row + width);
      at = numbers.at;
      if (filled < row + Math.min(width, 3) && at < size)
        this.reading.notice(msg('a row lacks numbers, which were taken to be 0.'), at);
      if (at < size && bytes[at] !== RETURN && bytes[at] !== LINE_FEED) at = this.pastRestOfRow(at);
    }
    this.at = at;
    pool.end = row;
  }

  private pastRestOfRow(start: number): number {
    const { bytes } = this;
    let at = start;
    while (bytes[at] === SPACE || bytes[at] === TAB) at++;
    const first = at;
    const isComment = bytes[first] === SLASH;
    while (
      at < bytes.length &&
      bytes[at] !== LINE_FEED &&
      bytes[at] !== RETURN &&
      (isComment || (bytes[at] !== STAR && bytes[at] !== CLOSE))
    )
      at++;
    if (at > first && !isComment) this.reading.notice(msg('a row holds more than its numbers. The rest was ignored.'), first);
    return at;
  }

  /** `*MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 BC: 1 CA: 0 *MESH_SMOOTHING 1,2 *MESH_MTLID 0`, of which only the integers matter. */
  private scanFaces(pattern: TagPattern, limit: number): void {
    const { bytes, view, pool } = this;
    const { values } = pool;
    const size = bytes.length;
    let { at } = this;
    let row = pool.end;
    const last = size - 1;
    let lastTail = 0;
    let tailLength = 0;
    while (at < size && bytes[at] <= SPACE) at++;
    for (; row < limit && pattern.isAt(view, at); row += FACE.width) {
      at += pattern.length;
      for (let column = 0; column < FACE.edges && at < size; column++) {
        let byte = bytes[at];
        for (; (byte - ZERO) >>> 0 > 9 && at < last; byte = bytes[at]) {
          if (byte === STAR || byte === CLOSE || byte === LINE_FEED)
            throw this.reading.error(t('a face has fewer than three corners.'), at);
          at = (at + 1) | 0;
        }
        const start = at;
        let value = 0;
        for (; (byte - ZERO) >>> 0 < 10 && at < last; byte = bytes[at]) {
          value = (Math.imul(value, 10) + byte - ZERO) | 0;
          at = (at + 1) | 0;
        }
        values[row + column] = bytes[start - 1] === MINUS || at - start > 9 ? -1 : value;
      }
      // Most of a line comes after the corners, and is mostly the same as in the line before.
      if (tailLength > 0 && isRepeated(view, lastTail, at, tailLength + pattern.length)) {
        for (let column = row + FACE.edges; column < row + FACE.width; column++) values[column] = values[column - FACE.width];
        at += tailLength;
      } else {
        lastTail = at;
        at = this.scanFaceTail(at, row);
        tailLength = at - lastTail;
      }
    }
    this.at = at;
    pool.end = row;
  }

  /** Reads the edge flags, smoothing groups and material, and returns where the next tag starts. */
  private scanFaceTail(start: number, row: number): number {
    const { bytes, view } = this;
    const { values } = this.pool;
    let at = start;
    let flags = 0;
    let edges = 0;
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === STAR || byte === CLOSE || byte === LINE_FEED || byte === RETURN) break;
      if ((byte - ZERO) >>> 0 < 10) edges |= Number(byte > ZERO) << flags++;
    }
    values[row + FACE.edges] = flags > 0 ? edges & 7 : 7;
    for (;;) {
      while (at < bytes.length && (bytes[at] === SPACE || bytes[at] === TAB)) at++;
      const lineEnd = at;
      while (at < bytes.length && bytes[at] <= SPACE) at++;
      if (SMOOTHING.isAt(view, at)) at = this.scanGroups(at + SMOOTHING.length, row + FACE.smoothing);
      else if (MATERIAL_ID.isAt(view, at)) {
        this.numbers.at = at + MATERIAL_ID.length;
        this.numbers.scan(values, row + FACE.material, row + FACE.width);
        at = this.numbers.at;
      } else {
        const next = at === lineEnd ? this.pastUnknown(at) : at;
        if (next === at) return at;
        at = next;
      }
    }
  }

  /** Passes what other exporters add to a face's line. A comment or a block there is left for the parser. */
  private pastUnknown(start: number): number {
    const { bytes, view } = this;
    if (bytes[start] === SLASH) return start;
    let at = start;
    for (; at < bytes.length && bytes[at] !== LINE_FEED && bytes[at] !== RETURN && bytes[at] !== CLOSE; at++) {
      if (bytes[at] === OPEN) return start;
      if (bytes[at] === STAR && (at > start || NEXT_FACE.isAt(view, at))) break;
    }
    if (at > start)
      this.reading.notice(msg('a face holds more than its edges, smoothing and material. The rest was ignored.'), start);
    return at;
  }

  private scanGroups(start: number, column: number): number {
    const { bytes } = this;
    let at = start;
    // A number that is the same for equal lists, so that no string is made for each face.
    let key = 0;
    for (
      let byte = bytes[at];
      (byte >= ZERO && byte < COLON) || byte === COMMA || byte === SPACE || byte === TAB;
      byte = bytes[++at]
    ) {
      key = key * 12 + (byte >= ZERO ? byte - ZERO + 2 : 1);
    }
    this.pool.values[column] = (at - start <= 14 && this.groupPlaces.get(key)) || this.placeOfGroups(start, at, key);
    return at;
  }

  private placeOfGroups(start: number, end: number, key: number): number {
    const groups = (new TextDecoder().decode(this.bytes.subarray(start, end)).match(/\d+/g) ?? []).map(Number);
    const place = this.groupPlaces.get(groups.join()) ?? this.groupLists.push(groups) - 1;
    this.groupPlaces.set(groups.join(), place);
    if (end - start <= 14) this.groupPlaces.set(key, place);
    return place;
  }
}
