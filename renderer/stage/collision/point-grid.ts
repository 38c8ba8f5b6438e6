const CELLS_ALONG_X = 1024;
const Y_STRIDE = 61;
const Z_STRIDE = 3779;
/** From a row of cells to itself and the eight around it. Of any two neighbours, one has the other among its last four. */
const ROWS = Int32Array.from([-1, 0, 1].flatMap((z) => [-1, 0, 1].map((y) => y * Y_STRIDE + z * Z_STRIDE)));
const OWN_ROW = 4;

/** Finds the points within `reach` of a place. Cells that follow each other along X share one run of memory. */
export class PointGrid {
  /** The numbers of the points that the last search found. */
  readonly found: Int32Array;
  private readonly mask: number;
  private readonly starts: Int32Array;
  private readonly slots: Int32Array;
  private readonly numbers: Int32Array;
  private readonly sorted: Float64Array;
  private readonly cellsPerUnit: number;

  constructor(
    private readonly points: Float64Array,
    private readonly reach: number,
  ) {
    const count = points.length / 3;
    this.cellsPerUnit = 1 / reach;
    this.mask = (1 << Math.max(13, Math.ceil(Math.log2(count)) + 2)) - 1;
    this.starts = new Int32Array(this.mask + CELLS_ALONG_X + 3);
    this.found = new Int32Array(count + 1);
    this.slots = new Int32Array(count);
    this.numbers = new Int32Array(count);
    this.sorted = new Float64Array(points.length);
  }

  /** Sorts the points into their cells, as they now stand. */
  update(): void {
    const { points, starts, slots, numbers, sorted } = this;
    starts.fill(0);
    for (let point = 0; point < slots.length; point++) {
      slots[point] = this.rowOf(points, point * 3) + this.columnOf(points, point * 3);
      starts[slots[point]]++;
    }
    for (let slot = 0, total = 0; slot < starts.length; slot++) {
      total += starts[slot];
      starts[slot] = total;
    }
    for (let point = slots.length - 1; point >= 0; point--) {
      const place = --starts[slots[point]];
      numbers[place] = point;
      sorted[place * 3] = points[point * 3];
      sorted[place * 3 + 1] = points[point * 3 + 1];
      sorted[place * 3 + 2] = points[point * 3 + 2];
    }
  }

  /** Fills `found` for the place at `places[at]`, and returns the count. */
  search(places: Float64Array, at: number): number {
    return this.searchRows(places, at, 0);
  }

  /** Searches half way round one of the grid's own points. Of each near pair, at least one finds the other. */
  searchAhead(at: number): number {
    return this.searchRows(this.points, at, OWN_ROW);
  }

  private searchRows(places: Float64Array, at: number, first: number): number {
    const { starts, numbers, sorted, found, mask } = this;
    const x = places[at];
    const y = places[at + 1];
    const z = places[at + 2];
    const limit = this.reach * this.reach;
    const row = this.rowOf(places, at);
    const column = this.columnOf(places, at);
    let count = 0;
    for (let k = first; k < 9; k++) {
      const slot = ((row + ROWS[k]) & mask) + column;
      const isOwn = first > 0 && k === first;
      for (let place = starts[isOwn ? slot : slot - 1], end = starts[slot + 2]; place < end; place++) {
        const dx = sorted[place * 3] - x;
        const dy = sorted[place * 3 + 1] - y;
        const dz = sorted[place * 3 + 2] - z;
        // No branch, since the processor could not predict one.
        found[count] = numbers[place];
        count += +(dx * dx + dy * dy + dz * dz < limit);
      }
    }
    return count;
  }

  private rowOf(places: Float64Array, at: number): number {
    const y = Math.floor(places[at + 1] * this.cellsPerUnit) | 0;
    const z = Math.floor(places[at + 2] * this.cellsPerUnit) | 0;
    return (Math.imul(y, Y_STRIDE) + Math.imul(z, Z_STRIDE)) & this.mask;
  }

  private columnOf(places: Float64Array, at: number): number {
    return Math.min(CELLS_ALONG_X, Math.max(1, places[at] * this.cellsPerUnit + CELLS_ALONG_X / 2)) | 0;
  }
}
