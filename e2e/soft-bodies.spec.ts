import { expect } from '@playwright/test';
import { type App, test } from './support/app';
import { countGpuObjects } from './support/gpu-counts';
import { enterScene, stepStage } from './support/stage';

const isRed = ([r, g, b]) => r > 90 && g < 0.45 * r && b > 0.7 * g && b < 0.5 * r;
const isGreen = ([r, g, b]) => g > 80 && r < 0.5 * g && b < 0.7 * g;

async function choose(app: App, label: string, option: string): Promise<void> {
  await app.field(label).selectOption({ label: option });
  await app.field(label).blur();
}

/** Holds the pointer down on a pixel, and moves it up the picture. */
async function lift(app: App, from: { x: number; y: number }, pixels: number): Promise<void> {
  const { x, y } = await app.page.locator('.viewport > canvas').boundingBox();
  await app.page.mouse.move(x + from.x, y + from.y);
  await app.page.mouse.down();
  await app.page.mouse.move(x + from.x, y + from.y - pixels);
}

const where = async (app: App, passes) => (await app.picture()).where(passes);

test.beforeEach(async ({ app }) => {
  test.slow();
  const options = { version: 1, settings: { 'stage.backdrop': { sky: 'none' }, 'stage.cloth': { detail: 32 } } };
  app.write('config/options.json', JSON.stringify(options));
  await app.start(app.copyDuck());
});

test('cloth hangs from a bone, is dragged, falls and flies, and leaves nothing behind', async ({ app }) => {
  await app.picture();
  const counts = await countGpuObjects(app.page);
  const atRest = await counts();
  await enterScene(app, 'Cloth');

  await test.step('the cape hangs from the neck, or from the bone that is chosen', async () => {
    await expect(app.field('Cape hangs from').locator('option:checked')).toHaveText('Neck');
    await stepStage(app, 60);
    const onNeck = await where(app, isRed);
    await choose(app, 'Cape hangs from', 'FootL');
    await stepStage(app, 60);
    expect(onNeck.count).toBeGreaterThan(1000);
    expect((await where(app, isRed)).y).toBeGreaterThan(onNeck.y + 50);
  });

  await test.step('the sheet falls on the model, and is lifted off', async () => {
    const kindBox = await app.field('Kind').boundingBox();
    await choose(app, 'Kind', 'Sheet');
    await expect(app.field('Cape hangs from')).toBeHidden();
    expect(await app.field('Kind').boundingBox()).toEqual(kindBox);
    await stepStage(app, 20);
    const falling = await where(app, isRed);
    await stepStage(app, 120);
    const lying = await where(app, isRed);
    expect(lying.y).toBeGreaterThan(falling.y + 50);
    await lift(app, lying, 200);
    await stepStage(app, 90);
    expect((await where(app, isRed)).y).toBeLessThan(lying.y - 30);
    await app.page.mouse.up();
  });

  await test.step('the flag flies with the wind, in the colour that is chosen', async () => {
    await choose(app, 'Kind', 'Flag');
    await app.type('Colour', '#00c040');
    await app.field('Colour').blur();
    await stepStage(app, 60);
    const flying = await where(app, isGreen);
    await app.type('Wind direction', '180');
    await app.field('Wind direction').blur();
    await stepStage(app, 240);
    expect((await where(app, isGreen)).x).toBeLessThan(flying.x - 100);
  });

  await app.run('Stage: Leave');
  await app.picture();
  expect(await counts()).toEqual(atRest);
});

test('boxes jump, are dragged and show their springs, and leave nothing behind', async ({ app }) => {
  await app.picture();
  const counts = await countGpuObjects(app.page);
  const atRest = await counts();
  await enterScene(app, 'Spring boxes');
  await stepStage(app, 300);
  const [red, green] = [await where(app, isRed), await where(app, isGreen)];

  await test.step('a key makes its own box jump', async () => {
    await app.page.keyboard.press('x');
    await stepStage(app, 25);
    expect((await where(app, isGreen)).y).toBeLessThan(green.y - 60);
    expect((await where(app, isRed)).y).toBeCloseTo(red.y, -1.3);
  });

  await test.step('a box follows the pointer, and drops', async () => {
    await lift(app, red, 200);
    await stepStage(app, 120);
    expect((await where(app, isRed)).y).toBeLessThan(red.y - 100);
    await app.page.mouse.up();
    await stepStage(app, 300);
    expect((await where(app, isRed)).y).toBeGreaterThan(red.y - 70);
  });

  await test.step('the springs are shown', async () => {
    const solid = await where(app, isGreen);
    await app.field('Show the springs').check();
    const { count } = await where(app, isGreen);
    expect(count).toBeGreaterThan(30);
    expect(count).toBeLessThan(0.75 * solid.count);
  });

  await app.run('Stage: Leave');
  await app.picture();
  expect(await counts()).toEqual(atRest);
});
