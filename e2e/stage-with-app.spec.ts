// The stage together with the rest of the app: looks, recordings, edits, odd models and a lost context.
import { expect } from '@playwright/test';
import { xMatrix } from '../shared/testing/models';
import { test } from './support/app';
import { BLUE, card, RED, WHITE, xFile } from './support/cards';
import { recordedFrames } from './support/effect-scenes';
import { countGpuObjects } from './support/gpu-counts';
import { enterScene, SCENES, saveSettings, stepStage } from './support/stage';

const MAGENTA = [255, 0, 255];
const COARSE_CLOTH = { 'stage.cloth': { detail: 32 } };

test('in each scene, a lighting mode shows, and a lost context changes nothing', async ({ app }) => {
  test.slow();
  saveSettings(app, COARSE_CLOTH);
  const page = await app.start(app.write('card.x', xFile(card({ colour: '1;0;1;1' }))));
  for (const scene of SCENES)
    await test.step(scene, async () => {
      await enterScene(app, scene);
      await stepStage(app, 10);
      const unlit = await app.picture();
      await page.locator('.viewport > canvas').evaluate(async (canvas: HTMLCanvasElement) => {
        const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
        const heard = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
        await Promise.all([heard('webglcontextlost'), extension.loseContext()]);
        await Promise.all([heard('webglcontextrestored'), extension.restoreContext()]);
      });
      expect((await app.picture()).differenceFrom(unlit)).toBe(0);
      expect(unlit.find(MAGENTA).share).toBeGreaterThan(0.005);
      // The card has no vertex colours, which counts as white.
      await app.field('Lighting').selectOption('Vertex colour');
      const plain = await app.picture();
      expect(plain.find(MAGENTA).share).toBe(0);
      expect(plain.find(WHITE).share).toBeGreaterThan(0.005);
      await app.field('Lighting').selectOption('Unlit');
    });
});

test('each scene records the same frames after a reset, even while the timeline plays', async ({ app }) => {
  test.slow();
  saveSettings(app, { ...COARSE_CLOTH, recording: { width: 160, height: 90, rate: 5, seconds: 0.6 } });
  await app.start(app.copyDuck());
  await app.run('Animation: Play');
  for (const scene of SCENES)
    await test.step(scene, async () => {
      await enterScene(app, scene);
      const takes = [];
      for (const take of [1, 2]) {
        await app.button('Reset').click();
        await app.run('File: Record…');
        takes.push(await recordedFrames(app, `${scene} ${take}`));
      }
      const [first, second] = takes;
      expect(first[2].differenceFrom(first[0])).toBeGreaterThan(0);
      expect(second.map((frame, at) => frame.differenceFrom(first[at]))).toEqual([0, 0, 0]);
    });
});

test('a stray key changes nothing on the stage, and an edit that is meant shows there', async ({ app }) => {
  saveSettings(app);
  const mover = `Frame Mover { FrameTransformMatrix { ${xMatrix()} } ${card({ colour: '1;0;0;1', size: 0.4, z: -0.1, name: 'Badge' })} }`;
  const clip = 'AnimationSet Stand { Animation { { Mover } AnimationKey { 2; 2; 0;3;0,0,0;;, 4800;3;0,0,0;;; } } }';
  const page = await app.start(app.write('sign.x', xFile(card({ colour: '0;0;1;1' }), mover, clip)));
  await app.row('Mover').click();
  const before = await app.picture();
  const counts = await countGpuObjects(page);
  const atRest = await counts();
  await enterScene(app, 'Spring boxes');
  await enterScene(app, 'Walk');
  const start = await app.picture();

  for (const key of ['Delete', 'Backspace', 'k', 'e', '2', '6', 'g']) await page.keyboard.press(key);
  expect((await app.picture()).differenceFrom(start)).toBe(0);
  await expect(app.button('Undo')).toBeDisabled();

  await app.run('Edit: Delete');
  const edited = await app.picture();
  expect([edited.find(RED).share, edited.find(BLUE).share > start.find(BLUE).share]).toEqual([0, true]);
  await page.keyboard.press('ControlOrMeta+z');
  expect((await app.picture()).differenceFrom(start)).toBe(0);

  await page.keyboard.press('Escape');
  await app.row('Mover').click();
  expect((await app.picture()).differenceFrom(before)).toBe(0);
  expect(await counts()).toEqual(atRest);
  await page.keyboard.press('Delete');
  await expect(app.row('Mover')).toBeHidden();
});

test('each scene takes a model with no mesh, one that lies flat, and a tiny or a huge one', async ({ app }) => {
  test.slow();
  saveSettings(app, COARSE_CLOTH);
  const upright = (size) => card({ colour: '1;0;1;1', size });
  const models = {
    bare: `Frame Neck { FrameTransformMatrix { ${xMatrix()} } Frame Head { } }`,
    flat: `Frame Rug { FrameTransformMatrix { 1,0,0,0, 0,0,1,0, 0,-1,0,0, 0,0,0,1;; } ${upright(1)} }`,
    tiny: upright(0.00001),
    huge: upright(1e9),
  };
  const page = await app.start();
  const shown = {};
  for (const [name, model] of Object.entries(models)) {
    await app.open(app.write(`${name}.x`, xFile(model)));
    await app.expectOpen(`${name}.x`);
    shown[name] = [];
    for (const scene of SCENES)
      await test.step(`${scene} with the ${name} model`, async () => {
        await enterScene(app, scene);
        await stepStage(app, scene === 'Water' ? 200 : 20);
        const picture = await app.picture();
        await expect(page.getByRole('dialog')).toBeHidden();
        const clear = picture.find(MAGENTA).share;
        expect(clear > 0.002).toBe(name !== 'bare');
        // Nothing here is in front of it but its own contact shadow, which belongs underneath.
        if (scene === 'Walk') expect(clear).toBeGreaterThanOrEqual(0.9 * picture.find(MAGENTA, 130).share);
        shown[name].push(picture);
      });
  }
  for (const [at, picture] of shown.tiny.entries()) expect(picture.differenceFrom(shown.huge[at])).toBeLessThan(0.001);
});
