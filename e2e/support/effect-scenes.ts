// What the tests of effects and of saved pictures share.
import { readdirSync } from 'node:fs';
import { expect, type Locator } from '@playwright/test';
import type { App } from './app';
import { card } from './cards';
import { Picture } from './picture';

export const EFFECT_NAMES = ['Depth of field', 'Glare', 'Lens flare', 'Heat haze', 'Anaglyph', 'Motion blur'];

/** The saved switches of every effect that shows in a still picture. */
export const STILL_EFFECTS = Object.fromEntries(
  ['depth-of-field', 'glare', 'lens-flare', 'heat-haze', 'anaglyph'].map((name) => [`effect.${name}`, true]),
);

/** Unlit in the dark theme, with the haze standing still. */
export function writeOptions(app: App, settings: Record<string, object> = {}): void {
  const view = { grid: false, axes: false, lighting: 'unlit', theme: 'dark' };
  app.write(
    'config/options.json',
    JSON.stringify({ version: 1, view, settings: { 'effect.heat-haze': { speed: 0 }, ...settings } }),
  );
}

/** A card at a point of the viewport's right-handed space. */
export function cardAt([x, y, z]: readonly number[], size: number, colour = '1;1;1;1'): string {
  return `Frame { FrameTransformMatrix { 1,0,0,0,0,1,0,0,0,0,1,0,${x},${y},${-z},1;; } ${card({ size, colour, name: '' })} }`;
}

export async function setParameter(app: App, effect: string, label: string, value: number | string): Promise<void> {
  await app.page.getByRole('tab', { name: 'Look' }).click();
  const field = app.page.getByRole('group', { name: `${effect} settings` }).getByLabel(label, { exact: true });
  if (typeof value === 'string') await field.selectOption(value);
  else await field.fill(String(value)).then(() => field.press('Enter'));
}

export const dialogButton = (app: App, name: string): Locator => app.page.getByRole('dialog').getByRole('button', { name });

export async function typeSize(app: App, width: number, height: number): Promise<void> {
  await app.type('Width', String(width));
  await app.type('Height', String(height));
}

/** Presses the open dialog's button, chooses a file or folder, and waits for word that it is saved. */
export async function finishCapture(app: App, button: 'Save…' | 'Record…', name: string): Promise<void> {
  const word = app.page.getByText(name.includes('.') ? `Saved ${name}.` : /^Saved \d+ frames/);
  await expect(word).toBeHidden();
  await app.pick(app.path(name), () => dialogButton(app, button).click());
  await expect(word).toBeVisible({ timeout: 100_000 });
}

export async function savedPicture(app: App, name: string, width: number, height: number): Promise<Picture> {
  await app.run('File: Save a picture…');
  await typeSize(app, width, height);
  await finishCapture(app, 'Save…', name);
  return new Picture(app.read(name));
}

/** Records a PNG sequence with the open dialog's options, into a folder that has nothing else. */
export async function recordedFrames(app: App, parent: string): Promise<Picture[]> {
  app.write(`${parent}/.keep`, '');
  await app.field('Format').selectOption('png');
  await finishCapture(app, 'Record…', parent);
  const names = readdirSync(app.path(parent), { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.png'));
  return names.sort().map((name) => new Picture(app.read(`${parent}/${name}`)));
}

/** A red card before a blue wall, 8 wide, that its clip slides from x = -3 to 3 in `seconds`. */
export function runner(seconds: number): string {
  return `AnimTicksPerSecond { 100; } ${cardAt([0, 0, -0.1], 4, '0;0;1;1')}
    Frame Runner { ${card({ colour: '1;0;0;1', size: 0.3 })} }
    AnimationSet Run { Animation { { Runner } AnimationKey { 2; 2; 0;3;-3,0,0;;, ${seconds * 100};3;3,0,0;;; } } }`;
}

/** In the front view, a model's height fills 0.78 of a wide picture's. */
export const columnOf = ({ width, height }: Picture, x: number): number => width / 2 + (x / 8) * 0.78 * height;

export const near = (values: readonly number[], within: number): unknown[] =>
  values.map((value) => expect.closeTo(value, -Math.log10(within * 2)));
