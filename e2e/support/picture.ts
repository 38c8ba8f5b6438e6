import { decode } from 'fast-png';

/** The viewport's pixels. */
export class Picture {
  private readonly image;

  constructor(png: Uint8Array) {
    this.image = decode(png);
  }

  private pixel(index: number): number[] {
    const { data, channels } = this.image;
    return [data[index * channels], data[index * channels + 1], data[index * channels + 2]];
  }

  get width(): number {
    return this.image.width;
  }

  get height(): number {
    return this.image.height;
  }

  /** Red, green and blue, at pixels from the top left. */
  at(x: number, y: number): number[] {
    return this.pixel(Math.floor(y) * this.width + Math.floor(x));
  }

  alphaAt(x: number, y: number): number {
    const { data, channels } = this.image;
    return channels === 4 ? data[(Math.floor(y) * this.width + Math.floor(x)) * 4 + 3] : 255;
  }

  /** How many pixels pass a test, and their middle, in pixels. */
  where(passes: (colour: number[], x: number, y: number) => boolean): { count: number; x: number; y: number } {
    let [count, sumX, sumY] = [0, 0, 0];
    for (let y = 0; y < this.height; y++)
      for (let x = 0; x < this.width; x++)
        if (passes(this.at(x, y), x, y)) [count, sumX, sumY] = [count + 1, sumX + x + 0.5, sumY + y + 0.5];
    return { count, x: sumX / count, y: sumY / count };
  }

  centre(): number[] {
    const { width, height } = this.image;
    return this.pixel(Math.floor(height / 2) * width + Math.floor(width / 2));
  }

  /** The share of the picture that is near a colour, and the middle of that part, from 0 to 1. */
  find(colour: readonly number[], tolerance = 12): { share: number; x: number; y: number } {
    const { width, height } = this.image;
    let [count, x, y] = [0, 0, 0];
    for (let index = 0; index < width * height; index++) {
      if (this.pixel(index).some((value, at) => Math.abs(value - colour[at]) > tolerance)) continue;
      count++;
      x += (index % width) / width;
      y += index / width / height;
    }
    return { share: count / (width * height), x: x / count, y: y / count };
  }

  /** The share of the pixels that clearly differ. */
  differenceFrom(other: Picture): number {
    const { width, height } = this.image;
    let count = 0;
    for (let index = 0; index < width * height; index++) {
      const theirs = other.pixel(index);
      if (this.pixel(index).some((value, at) => Math.abs(value - theirs[at]) > 24)) count++;
    }
    return count / (width * height);
  }
}
