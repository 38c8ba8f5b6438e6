// Runs the stage by its keys, a step at a time, so that no test waits on the clock.
import { expect } from '@playwright/test';
import type { App } from './app';
import { writeOptions } from './effect-scenes';

export const SCENES = ['Walk', 'Water', 'Cloth', 'Spring boxes', 'Particles'];

/** Unlit, and with no sky. */
export function saveSettings(app: App, settings: Record<string, object> = {}): void {
  writeOptions(app, { 'stage.backdrop': { sky: 'none' }, ...settings });
}

export async function stepStage(app: App, steps: number): Promise<void> {
  await app.page.evaluate(async (count) => {
    // A change of setting reaches the scene with the next picture.
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    for (let step = 0; step < count; step++) dispatchEvent(new KeyboardEvent('keydown', { code: 'Period' }));
  }, steps);
}

/** Leaves it paused, before its first step. */
export async function enterScene(app: App, name: string): Promise<void> {
  await app.run(`Stage: ${name}`);
  const bar = app.page.getByRole('toolbar', { name: 'Stage' });
  await expect(bar).toContainText(name);
  await app.page.keyboard.press('Space');
  await bar.getByRole('button', { name: 'Reset' }).click();
}

export async function holdKeys(app: App, keys: readonly string[], steps: number): Promise<void> {
  for (const key of keys) await app.page.keyboard.down(key);
  await stepStage(app, steps);
  for (const key of keys) await app.page.keyboard.up(key);
}
