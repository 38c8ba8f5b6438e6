import { expect } from '@playwright/test';
import { encode } from 'fast-png';
import { bmpOf, ddsOf, tgaOf } from '../shared/testing/images';
import { test } from './support/app';
import { BLACK, BLUE, card, GREEN, RED, WHITE, xFile } from './support/cards';

const solid = (colour) => [...colour, 255];

test('each lighting mode gives the colour that defines it', async ({ app }) => {
  const [texel, material, vertex] = [
    [200, 160, 240],
    [0.5, 1, 0.25],
    [1, 0.5, 0.5],
  ];
  app.write('t.bmp', bmpOf([[texel]]));
  const colours = `MeshVertexColors { 4; ${[0, 1, 2, 3].map((at) => `${at};${vertex.join(';')};1;;`)}; }`;
  await app.start(app.write('card.x', xFile(card({ colour: `${material.join(';')};1`, texture: 't.bmp', extra: colours }))));
  // The card faces +Z and is seen from (0.55, 0.36, 1). The light is at (-0.36, 0.48, 0.8) in the camera's space.
  const [across, toEye] = [Math.hypot(0.55, 1), Math.hypot(0.55, 0.36, 1)];
  const facing = (0.36 * 0.55) / across - (0.48 * 0.36) / (across * toEye) + 0.8 / toEye;
  const modes = {
    Classic: vertex.map((value) => value * (0.44 + 0.62 * facing)),
    Unlit: material,
    'Vertex colour': vertex,
    Directional: [facing, facing, facing],
    'Directional × vertex colour': vertex.map((value) => value * facing),
  };
  for (const [name, factors] of Object.entries(modes)) {
    await app.run(`Lighting: ${name}`);
    await app.expectCentre(texel.map((value, at) => value * factors[at]));
  }
});

test('textures of every format are found, upright and unmirrored, and a missing one is listed', async ({ app }) => {
  const quarters = [
    [RED, GREEN],
    [BLUE, WHITE],
  ];
  const rows = Array.from({ length: 16 }, (_, y) => Array.from({ length: 16 }, (_, x) => solid(quarters[y >> 3][x >> 3])));
  const page = await app.start();
  const png = encode({ width: 16, height: 16, data: Uint8Array.from(rows.flat(2)) });
  const jpeg = await page.evaluate(
    async (bytes) => {
      const canvas = new OffscreenCanvas(16, 16);
      canvas.getContext('2d').drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return [...new Uint8Array(await (await canvas.convertToBlob({ type: 'image/jpeg', quality: 1 })).arrayBuffer())];
    },
    [...png],
  );
  const dxt1 = rows
    .filter((_, y) => y % 4 === 0)
    .flatMap((row) => row.filter((_, x) => x % 4 === 0))
    .flatMap(([r, g, b]) => [(g & 0xe0) | (b >> 3), (r & 0xf8) | (g >> 5), 0, 0, 0, 0, 0, 0]);
  await app.run('Lighting: Unlit');
  for (const [extension, bytes] of Object.entries({
    bmp: bmpOf(rows),
    tga: tgaOf(rows),
    dds: ddsOf(16, 16, 'DXT1', dxt1),
    png,
    jpg: Uint8Array.from(jpeg),
  })) {
    app.write(`${extension}/Maps/Quarters.${extension}`, bytes);
    await app.open(
      app.write(`${extension}/${extension}.x`, xFile(card({ texture: `C:\\\\Work\\\\maps\\\\QUARTERS.${extension}` }))),
    );
    await app.expectOpen(`${extension}.x`);
    await expect.poll(async () => (await app.picture()).find(RED, 40).share).toBeGreaterThan(0.02);
    const picture = await app.picture();
    const sides = [RED, GREEN, BLUE].map((colour) => picture.find(colour, 40)).map(({ x, y }) => [x > 0.5, y > 0.5]);
    expect(sides, extension).toEqual([
      [false, false],
      [true, false],
      [false, true],
    ]);
  }

  app.write('else/where/lost.bmp', bmpOf([[GREEN]]));
  await app.open(app.write('a/b/lost.x', xFile(card({ texture: 'lost.bmp' }))));
  await expect(app.field('Missing textures')).toContainText('lost.bmp');
  await app.expectCentre(WHITE);
  await app.pick(app.path('else/where'), () => app.button('Find in a folder…').click());
  await app.expectCentre(GREEN);
});

test('translucent materials blend, cut-outs show what is behind, and a mirror does not turn faces over', async ({ app }) => {
  const wall = card({ colour: '0;0;1;1', z: 0.05, name: 'Wall' });
  app.write('hole.tga', tgaOf([[solid(RED), ...Array(6).fill([255, 0, 0, 0]), solid(RED)]]));
  await app.start(app.write('glass.x', xFile(card({ colour: '1;0;0;0.25' }), wall)));
  await app.run('Lighting: Unlit');
  await app.expectCentre([64, 0, 191]);
  await app.open(app.write('fence.x', xFile(card({ texture: 'hole.tga' }), wall)));
  await app.expectCentre(BLUE);
  expect((await app.picture()).find(RED).share).toBeGreaterThan(0.02);

  // Direct3D culls by the winding on screen, so the mirrored card in front is not drawn.
  const mirrored = `Frame { FrameTransformMatrix { -1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1;; } ${card({ colour: '0;1;0;1', size: 0.5 })} }`;
  await app.open(app.write('mirror.x', xFile(mirrored, wall)));
  await app.expectOpen('mirror.x');
  await app.expectCentre(BLUE);
  await app.run('View: Back faces');
  await app.expectCentre(GREEN);
});

test('orbit, pan, zoom and each overlay change the picture, and nothing is drawn while idle', async ({ app }) => {
  const page = await app.start(app.copyDuck());
  const { x, y, width, height } = await page.locator('.viewport').boundingBox();
  const drag = async (button) => {
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down({ button });
    await page.mouse.move(x + width / 2 + 60, y + height / 2);
    await page.mouse.up({ button });
  };
  await expect.poll(async () => (await app.picture()).find([235, 195, 60], 45).share).toBeGreaterThan(0.03);
  const changes = [
    () => drag('left'),
    () => drag('right'),
    () => page.mouse.wheel(0, -300),
    ...['Grid', 'Wireframe', 'Skeleton'].map((name) => () => app.run(`View: ${name}`)),
  ];
  for (const change of changes) {
    const before = await app.picture();
    await change();
    await expect.poll(async () => (await app.picture()).differenceFrom(before)).toBeGreaterThan(0.002);
  }

  await page.evaluate(() => {
    const { drawElements } = WebGL2RenderingContext.prototype;
    globalThis.draws = 0;
    WebGL2RenderingContext.prototype.drawElements = function (...args) {
      globalThis.draws++;
      drawElements.apply(this, args);
    };
  });
  await page.waitForTimeout(600);
  expect(await page.evaluate(() => globalThis.draws)).toBe(0);
  await app.run('View: Axes');
  expect(await page.evaluate(() => globalThis.draws)).toBeGreaterThan(0);
});

test('a file with no mesh shows its skeleton', async ({ app }) => {
  await app.start(
    app.write('bones.x', xFile('Frame A { Frame B { FrameTransformMatrix { 1,0,0,0,0,1,0,0,0,0,1,0,0,5,0,1;; } } }')),
  );
  expect((await app.picture()).find(BLACK).share).toBeLessThan(0.998);
});

test("MikuMikuDance's sphere maps multiply as .sph, and add as .spa", async ({ app }) => {
  app.write('base.tga', tgaOf([[solid([200, 100, 0])]]));
  for (const name of ['shine.sph', 'shine.spa']) app.write(name, tgaOf([[solid([0, 128, 64])]]));
  await app.start(app.write('multiply.x', xFile(card({ texture: 'base.tga*shine.sph' }))));
  await app.run('Lighting: Unlit');
  await app.expectCentre([0, 50, 0]);
  await app.open(app.write('add.x', xFile(card({ texture: 'base.tga*shine.spa' }))));
  await app.expectCentre([200, 228, 64]);
});
