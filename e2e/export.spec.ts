import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { open } from '../shared/testing/models';
import { gltfErrors } from '../shared/testing/validate-gltf';
import { test } from './support/app';

test('exports open again and look the same', async ({ app }) => {
  const page = await app.start(app.copyDuck());
  const walking = async () => {
    await app.button(/^Walk/).click();
    await app.field('Time').fill('6');
    return app.picture();
  };
  await expect.poll(async () => (await app.picture()).find([235, 195, 60], 45).share).toBeGreaterThan(0.03);
  const original = await walking();

  await app.button('Export').click();
  await app.field('Encoding').selectOption('binary-compressed');
  expect(String((await app.exportTo('small.x')).subarray(0, 16))).toBe('xof 0303bzip0032');
  await app.button('Export').click();
  await app.field('Format').selectOption('glb');
  const glb = await app.exportTo('duck.glb');
  expect([await gltfErrors(glb), (await open(glb)).images.size]).toEqual([[], 1]);
  await app.button('Export').click();
  await app.field('Target').selectOption('idtech4');
  await expect(page.getByRole('dialog')).toContainText('takes no animation: 3 clips left out');
  expect(String(await app.exportTo('duck.ase'))).toContain('*BITMAP "//base/textures/duck.png"');

  for (const [file, title] of [
    ['small.x', 'small.x'],
    ['duck.glb', 'duck (untitled)'],
  ]) {
    // A second tab would make the viewport smaller.
    await app.run('File: Close');
    await app.open(app.path(file));
    await app.expectOpen(title);
    await expect.poll(async () => (await walking()).differenceFrom(original)).toBeLessThan(0.002);
  }
});

test('"Animation only" is remembered over a restart, and never touches Save or the source', async ({ app }) => {
  await app.start(app.copyDuck());
  await app.button('Export').click();
  await app.field('Texture paths').selectOption('bare');
  await app.field('Animation only').check();
  const text = String(await app.exportTo('moves.x'));
  expect([/Mesh|Material/.test(text), text.match(/^AnimationSet/gm).length, text.match(/^ *Frame /gm).length]).toEqual([
    false,
    3,
    12,
  ]);

  const page = await app.start(app.path('duck.x'));
  await app.button('Export').click();
  await expect(app.field('Animation only')).toBeChecked();
  await expect(app.field('Texture paths')).toHaveValue('bare');
  await app.pick(app.path('duck.x'), () => app.button('Export…').click());
  if (!process.env.AHIRU_E2E_ELECTRON) await app.button('Replace').click();
  await expect(page.getByText('never replaces its own source')).toBeVisible();
  await app.button('Close').click();
  await app.button('Cancel').click();
  await app.button('Save').click();
  await expect(page.getByText('Saved duck.x.')).toBeVisible();
  expect(app.read('duck.x').equals(readFileSync('resources/samples/duck.x'))).toBe(true);

  await app.open(app.path('moves.x'));
  await app.expectOpen('moves.x');
  await app.button(/^Walk/).click();
  const start = await app.picture();
  await app.field('Time').fill('6');
  expect((await app.picture()).differenceFrom(start)).toBeGreaterThan(0.002);
});

test("the browser shell's picker asks before replacing a file that it does not list", async ({ app }) => {
  test.skip(!!process.env.AHIRU_E2E_ELECTRON, "Electron uses the system's dialog");
  const page = await app.start(app.copyDuck());
  await app.pick(app.write('.hidden.x', 'mine'), () => app.run('File: Save as…'));
  await expect(page.getByText('Replace .hidden.x?')).toBeVisible();
  expect(String(app.read('.hidden.x'))).toBe('mine');
});
