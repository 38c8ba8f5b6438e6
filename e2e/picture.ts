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
