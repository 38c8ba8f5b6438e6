// The hot loops of the `.ase` reader: rows of a list, from bytes to numbers.
import type { Reading } from '../reading';
import { NumberPool, scanNumber } from '../scan-number';
import { FACE, type ListFormat, widthOf } from './lists';

const [LINE_FEED, RETURN, SPACE, STAR, COMMA, MINUS, ZERO, COLON, CLOSE] = [10, 13, 32, 42, 44, 45, 48, 58, 125];
const ROWS_AT_A_TIME = 512;

/** A tag's name, matched four bytes at a time and in either case. */
class TagPattern {
  private readonly words: Int32Array;
  readonly length: number;

  constructor(name: string) {
    const bytes = new TextEncoder().encode(`*${name}`);
    const view = new DataView(bytes.buffer);
    this.length = bytes.length;
    this.words = Int32Array.from({ length: Math.ceil(bytes.length / 4) }, (_, word) => view.getInt32(Math.min(word * 4, bytes.length - 4), true) | 0x20202020);
  }

  isAt(view: DataView, at: number): boolean {
    const { words, length } = this;
    if (at + length >= view.byteLength) return false;
    const last = words.length - 1;
    for (let word = 0; word < last; word++) if ((view.getInt32(at + word * 4, true) | 0x20202020) !== words[word]) return false;
    return (view.getInt32(at + length - 4, true) | 0x20202020) === words[last] && view.getUint8(at + length) <= STAR;
  }
}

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

  constructor(
    private readonly bytes: Uint8Array,
    private readonly reading: Reading,
  ) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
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
    const { bytes, view, pool } = this;
    const { values } = pool;
    const size = bytes.length;
    let { at } = this;
    let row = pool.end;
    for (; row < limit; row += width) {
      while (at < size && bytes[at] <= SPACE) at++;
      const kind = patterns[0].isAt(view, at) ? 0 : patterns.length > 1 && patterns[1].isAt(view, at) ? 1 : -1;
      if (kind < 0) break;
      at += patterns[kind].length;
      let column = row;
      if (patterns.length > 1) values[column++] = kind;
      while (at < size) {
        const byte = bytes[at];
        if (byte <= SPACE) {
          if (byte === LINE_FEED || byte === RETURN) break;
          at++;
          continue;
        }
        if (byte === STAR || byte === CLOSE) break;
        const end = column < row + width ? scanNumber(bytes, at, values, column, COMMA) : at;
        if (end > at) column++;
        at = end > at ? end : this.pastStray(at);
      }
      if (column < row + Math.min(width, 3) && at < size) this.reading.notice('a row lacks numbers, which were taken to be 0.', at);
    }
    this.at = at;
    pool.end = row;
  }

  private pastStray(start: number): number {
    const { bytes } = this;
    if (bytes[start] === COLON || bytes[start] === COMMA) return start + 1;
    const isComment = bytes[start] === 47;
    if (!isComment) this.reading.notice('a row holds more than its numbers. The rest was ignored.', start);
    let at = start + 1;
    while (at < bytes.length && (isComment ? bytes[at] !== LINE_FEED && bytes[at] !== RETURN : bytes[at] > SPACE && bytes[at] !== CLOSE)) at++;
    return at;
  }

  /** `*MESH_FACE 0: A: 0 B: 1 C: 2 AB: 1 BC: 1 CA: 0 *MESH_SMOOTHING 1,2 *MESH_MTLID 0`, of which only the integers matter. */
  private scanFaces(pattern: TagPattern, limit: number): void {
    const { bytes, view, pool } = this;
    const { values } = pool;
    const size = bytes.length;
    let { at } = this;
    let row = pool.end;
    while (at < size && bytes[at] <= SPACE) at++;
    for (; row < limit && pattern.isAt(view, at); row += FACE.width) {
      let count = 0;
      let edges = 0;
      for (at += pattern.length; at < size; at++) {
        let byte = bytes[at];
        if (byte === SPACE || (byte >= COLON && byte !== CLOSE)) continue;
        if (byte === STAR || byte === CLOSE || byte === LINE_FEED || byte === RETURN) break;
        if (byte < ZERO) continue;
        const sign = bytes[at - 1] === MINUS ? -1 : 1;
        let value = 0;
        for (; byte >= ZERO && byte < COLON; byte = bytes[++at]) value = value * 10 + (byte - ZERO);
        at--;
        if (count < FACE.edges) values[row + count] = sign * value;
        else if (value > 0) edges |= 1 << (count - FACE.edges);
        count++;
      }
      if (count < FACE.edges && at < size) throw this.reading.error('a face has fewer than three corners.', at);
      values[row + FACE.edges] = count > FACE.edges ? edges & 7 : -1;
      for (;;) {
        while (at < size && bytes[at] <= SPACE) at++;
        if (SMOOTHING.isAt(view, at)) at = this.scanGroups(at + SMOOTHING.length, row + FACE.smoothing);
        else if (MATERIAL_ID.isAt(view, at)) {
          for (at += MATERIAL_ID.length; bytes[at] === SPACE || bytes[at] === 9; ) at++;
          at = scanNumber(bytes, at, values, row + FACE.material, COMMA);
        } else break;
      }
    }
    this.at = at;
    pool.end = row;
  }

  private scanGroups(start: number, column: number): number {
    const { bytes } = this;
    let at = start;
    // A number that is the same for equal lists, so that no string is made for each face.
    let key = 0;
    for (let byte = bytes[at]; (byte >= ZERO && byte < COLON) || byte === COMMA || byte === SPACE || byte === 9; byte = bytes[++at]) {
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
