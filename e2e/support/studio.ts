// Exact pictures from the viewport's drawing code, with any camera. One page serves all the tests of a file.
import { test as base, expect, type JSHandle, type Page } from '@playwright/test';
import { loadInto } from '../../scripts/studio/load';
import type { Studio, Take } from '../../scripts/studio/studio';
import type { Pixels } from '../../shared/images/image';
import type { Model } from '../../shared/model/model';
import { open } from '../../shared/testing/models';
import { startShell } from './shells';

/** Straight at a card, which fills the middle half of the picture. */
export const FRONT = { eye: [0, 0, 5], target: [0, 0, 0], halfHeight: 2 };

export const CLEAR = [0, 0, 0, 0];

/** Premultiplied pixels. */
export class Shot {
  constructor(
    readonly image: Pixels,
    private readonly halfHeight = 1,
  ) {}

  /** Right and up from the middle: in the world's units for a flat view, and otherwise from -1 to 1. */
  at(x = 0, y = 0): number[] {
    const { width, height, data } = this.image;
    const scale = height / 2 / this.halfHeight;
    const index = Math.floor(height / 2 + y * scale) * width + Math.floor(width / 2 + x * scale);
    return [...data.subarray(index * 4, index * 4 + 4)];
  }

  pixels(): number[][] {
    const { data } = this.image;
    return Array.from({ length: data.length / 4 }, (_, index) => [...data.subarray(index * 4, index * 4 + 4)]);
  }

  /** The share of the pixels that differ by more than `tolerance`. */
  differenceFrom(other: Shot, tolerance = 3): number {
    const theirs = other.pixels();
    const differing = this.pixels().filter((pixel, index) =>
      pixel.some((value, at) => Math.abs(value - theirs[index][at]) > tolerance),
    );
    return differing.length / theirs.length;
  }
}

/** Matches a pixel to within `tolerance`. With three values, it is opaque. */
export function near(colour: readonly number[], tolerance = 2): unknown[] {
  return [...colour, 255].slice(0, 4).map((value) => expect.closeTo(value, -Math.log10(tolerance * 2 + 0.01)));
}

export const grey = (level: number): number[] => Array(3).fill(level * 255);

/** The settings for lights of the main group, which are white, directional and of full strength unless they say otherwise. */
export function lit(...lights: object[]) {
  return Object.fromEntries(lights.map((light, slot) => [`light.${slot}`, { group: 0, intensity: 1, elevation: 0, ...light }]));
}

class StudioPage {
  constructor(
    readonly page: Page,
    private readonly studio: JSHandle<Studio>,
  ) {}

  async open(source: string | Uint8Array | Model, images?: Record<string, Pixels>): Promise<Model> {
    const model = typeof source === 'string' || source instanceof Uint8Array ? await open(source) : source;
    await this.studio.evaluate((studio, args) => studio.open(...args), [model, images]);
    return model;
  }

  async shoot(take: Take): Promise<Shot> {
    return new Shot(await this.studio.evaluate((studio, each) => studio.shoot(each), take), take.halfHeight);
  }
}

export const test = base.extend<object, { studio: StudioPage }>({
  studio: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, { project }) => {
      const shell = await startShell(`${project.outputDir}/studio`, []);
      const errors: string[] = [];
      shell.page.on('console', (message) => /THREE\.Web|GL_INVALID/.test(message.text()) && errors.push(message.text()));
      await shell.page.waitForLoadState();
      const module = await loadInto(shell.page, 'scripts/studio/studio.ts');
      await use(new StudioPage(shell.page, await module.evaluateHandle(({ Studio }) => new Studio())));
      await shell.stop();
      expect(errors).toEqual([]);
    },
    { scope: 'worker', timeout: 120_000 },
  ],
});
