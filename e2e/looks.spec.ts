import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { BoxGeometry, SphereGeometry, TorusKnotGeometry } from 'three';
import { modelFrom, shuffled } from '../scripts/studio/models';
import { named, xMatrix } from '../shared/testing/models';
import { BLUE, card, GREEN, RED, SLIDER, xFile } from './support/cards';
import { STILL_EFFECTS } from './support/effect-scenes';
import { countGpuObjects } from './support/gpu-counts';
import { CLEAR, FRONT, grey, lit, near, Shot, test } from './support/studio';

const onePixel = (...colour) => ({ width: 1, height: 1, data: Uint8Array.of(...colour, 255) });
const cos = (degrees) => Math.cos((degrees * Math.PI) / 180);
const ball = (radius = 1, across = 48) => new SphereGeometry(radius, across, across / 2);
/** A square that faces +Z. */
const square = (size) =>
  [-1, -1, 1, -1, 1, 1, -1, -1, 1, 1, -1, 1].flatMap((value, at) => (at % 2 ? [value * size, 0] : value * size));

test('Half-Lambert is half of max(N·L, 0), plus a half, times the texture', async ({ studio }) => {
  await studio.open(xFile(card({ texture: 't' })), { t: onePixel(200, 100, 240) });
  for (const [bearing, level] of [
    [0, 1],
    [60, 0.75],
    [150, 0.5],
  ]) {
    const shot = await studio.shoot({ ...FRONT, look: 'half-lambert', settings: lit({ bearing }) });
    expect(shot.at()).toEqual(near([200, 100, 240].map((value) => value * level)));
  }
});

test('Environment map mixes in a quarter of the reflected ray, which is fixed to the world', async ({ studio }) => {
  await studio.open(modelFrom(ball()));
  // Each looks at the point of the ball whose normal is halfway between the eye and the ray.
  const reflection = async (eye, ray, reflectivity?) => {
    const normal = eye.map((value, at) => (value + ray[at]) / Math.hypot(...eye.map((each, axis) => each + ray[axis])));
    const settings = { ...lit({ on: false }), 'environment-map': { reflectivity } };
    const view = { eye: normal.map((value, at) => value + eye[at] * 4), target: normal, halfHeight: 0.1 };
    return (await studio.shoot({ ...view, look: 'environment-map', settings })).at();
  };
  const [up, down] = [
    [0.8, 0.36, -0.48],
    [0.48, -0.8, 0.36],
  ];
  const [sky, ground] = [await reflection([0, 0, 1], up, 1), await reflection([0, 0, 1], down, 1)];
  expect(sky[2] - sky[0]).toBeGreaterThan(40);
  expect(ground[0] - ground[2]).toBeGreaterThan(15);
  expect(await reflection([1, 0, 0], up, 1)).toEqual(near(sky, 6));
  expect(await reflection([0, 0, 1], down)).toEqual(near(ground.slice(0, 3).map((value) => 127.5 * 0.75 + value * 0.25)));
});

test('Toon has even steps, and an outline as wide as it says at any scale, which hard edges do not split', async ({ studio }) => {
  const toon = { shade: '#000000', ink: '#ff0000', outline: 0.03 };
  await studio.open(modelFrom(ball()));
  const shot = await studio.shoot({ ...FRONT, look: 'toon', settings: { ...lit({ bearing: 90 }), toon } });
  // N·L is x.
  for (const [x, level] of [
    [-0.5, 0],
    [0.27, 0],
    [0.4, 0.5],
    [0.6, 0.5],
    [0.72, 1],
    [0.9, 1],
  ])
    expect(shot.at(x)).toEqual(near(grey(level)));

  for (const scale of [0.01, 1, 1000]) {
    await studio.open(modelFrom(new BoxGeometry(2 * scale, 2 * scale, 2 * scale)));
    const view = { eye: [0, 0, 5 * scale], halfHeight: 1.1 * scale, size: [256, 256] };
    const box = await studio.shoot({ ...view, look: 'toon', settings: { toon } });
    // A corner moves 0.03 × 2 along its diagonal, so 0.035 along each axis.
    for (const [x, y] of [
      [1.02, 0],
      [0, -1.02],
      [1.02, 1.02],
    ])
      expect(box.at(x * scale, y * scale)).toEqual(near(RED));
    expect(box.at(1.05 * scale)).toEqual(CLEAR);
  }
});

test("Scribble's hatch is fixed to the screen, flips through four drawings, and thickens in the dark", async ({ studio }) => {
  await studio.open(xFile(card({ colour: '0;0.5;1;1', size: 4 })));
  const draw = (take = {}, scribble = {}, bearing = 0) =>
    studio.shoot({
      ...FRONT,
      look: 'scribble',
      settings: { ...lit({ bearing }), scribble: { lines: 20, ...scribble } },
      ...take,
    });
  const first = await draw();
  const reds = first.pixels().map(([red]) => red);
  expect(Math.max(...reds) - Math.min(...reds)).toBeGreaterThan(150);
  expect((await draw({ eye: [1.3, 0.4, 5], target: [1.3, 0.4, 0] })).differenceFrom(first)).toBeLessThan(0.002);
  expect((await draw({ seconds: 0.19 })).differenceFrom(first)).toBe(0);
  expect((await draw({ seconds: 0.21 })).differenceFrom(first)).toBeGreaterThan(0.3);
  expect((await draw({ seconds: 0.81 })).differenceFrom(first)).toBe(0);
  const blue = (shot) => shot.pixels().reduce((sum, pixel) => sum + pixel[2], 0);
  expect(blue(await draw({}, {}, 90))).toBeLessThan(blue(first) * 0.65);
  // These two lights fall in one step.
  expect((await draw({}, { stepped: true }, 40)).differenceFrom(await draw({}, { stepped: true }, 10))).toBe(0);
  expect((await draw({}, {}, 40)).differenceFrom(await draw({}, {}, 10))).toBeGreaterThan(0.3);

  await studio.open(modelFrom(ball()));
  const outline = async (seconds) =>
    (await draw({ seconds, halfHeight: 1.1 }, { outline: 0.03 })).pixels().map((pixel) => pixel[3]);
  const [before, after] = [await outline(0), await outline(0.21)];
  expect(before.filter((alpha, at) => Math.abs(alpha - after[at]) > 128).length).toBeGreaterThan(50);
});

test('Subsurface lights thin parts from behind, whatever the order and density of the vertices', async ({ studio }) => {
  const settings = {
    ...lit({ bearing: 180 }),
    'light-group.0': { ambient: 0 },
    subsurface: { tint: '#ff8000', strength: 0.016 },
  };
  const take = { ...FRONT, halfHeight: 1.1, look: 'subsurface', settings };
  const slabs = (cuts) =>
    modelFrom(
      new BoxGeometry(1, 2, 0.1, cuts, cuts).translate(-0.5, 0, 0),
      new BoxGeometry(0.2, 2, 1.5, cuts, cuts).translate(0.9, 0, 0),
    );
  await studio.open(slabs(1));
  const coarse = await studio.shoot(take);
  // There are 150 neighbours, whose (R - distance) / R is a third on average.
  const glow = ((150 * 0.016) / 3) * 0.95 * 255;
  expect(coarse.at(-0.5)).toEqual(near([glow, glow / 2, 0], 8));
  expect(coarse.at(0.9)).toEqual(near([0, 0, 0]));
  await studio.open(slabs(30));
  expect((await studio.shoot(take)).differenceFrom(coarse)).toBeLessThan(0.001);

  // The inner points of the lit side lie 0.067 × 2 under it, which is at z = -0.75.
  const ringed = await studio.shoot({
    ...take,
    eye: [5, 0, 0],
    halfHeight: 1.3,
    size: [256, 256],
    settings: { ...settings, subsurface: { spheres: true, tint: '#00ff00' } },
  });
  const [inner, front] = [0.75 - 0.134, -0.7];
  expect(ringed.at(inner)[1]).toBeGreaterThan(80);
  expect(ringed.at(inner + 0.495)[3]).toBeGreaterThan(80);
  expect(ringed.at(front)).toEqual(near([0, 0, 0]));

  const knot = await studio.open(modelFrom(new TorusKnotGeometry(0.6, 0.15)));
  const ordered = await studio.shoot(take);
  expect(ordered.pixels().filter(([red]) => red > 100).length).toBeGreaterThan(300);
  await studio.open(shuffled(knot));
  expect((await studio.shoot(take)).differenceFrom(ordered, 0)).toBe(0);
});

test('Camouflage shows what is behind at s = 0, and shifts it against the normal, under any camera', async ({ studio }) => {
  const model = await studio.open(modelFrom(ball()));
  const view = { eye: [0, 2, 5], target: [0, 0, 0], halfHeight: 2, look: 'camouflage' };
  const draw = (camouflage, take = {}) =>
    studio.shoot({ ...view, settings: { camouflage: { sheen: 0, ...camouflage } }, ...take });
  const without = { materials: { [model.materials[0].id]: { alphaTest: 'never' } } };
  const background = await draw({}, without);
  expect((await draw({ shift: 0, sheen: 1 })).differenceFrom(background)).toBe(0);
  expect((await draw({ shift: 0.25, backdrop: false })).at()).toEqual(CLEAR);
  // On a unit ball the normal in view is the place, and the size is 2. So s = 0.25 halves each place, and -0.25 adds half.
  const places = Array.from({ length: 81 }, (_, at) => [(at % 9) * 0.15 - 0.6, Math.floor(at / 9) * 0.15 - 0.6]);
  const matches = (shot, factor) =>
    places.filter(([x, y]) => Math.abs(shot.at(x, y)[0] - background.at(x * factor, y * factor)[0]) < 40).length;
  for (const [shift, factor, wrong] of [
    [0.25, 0.5, 1.5],
    [-0.25, 1.5, 0.5],
  ]) {
    const shot = await draw({ shift });
    expect(matches(shot, factor)).toBeGreaterThan(68);
    expect(matches(shot, wrong)).toBeLessThan(55);
  }
  const mirrored = await draw({ shift: 0.25 }, { eye: [4, 1, -3], mirrorEye: view.eye });
  expect(mirrored.differenceFrom(await draw({ shift: 0.25 }), 8)).toBeLessThan(0.01);
});

test('Camouflage shows no second image of what is drawn over the model', async ({ studio }) => {
  await studio.open(modelFrom(ball()));
  const lamp = lit({ kind: 'point', colour: '#00ff00', bearing: 10, distance: 1 });
  const settings = { ...lamp, lights: { handles: true }, camouflage: { shift: 0.25, sheen: 0, backdrop: false } };
  const shot = await studio.shoot({ ...FRONT, look: 'camouflage', settings });
  // The light's disc is at 0.3, and this lens would show it again at twice that.
  expect([shot.at(0.3), shot.at(0.6)]).toEqual([near(GREEN), CLEAR]);
});

test('the inspection modes show normals, UVs, orientation, weights and overdraw', async ({ studio }) => {
  await studio.open(xFile(card({ colour: '1;0;0;0.2' })));
  const draw = (look, take = {}) => studio.shoot({ ...FRONT, look, ...take });
  // The card faces the file's -Z.
  expect((await draw('normals')).at()).toEqual(near([127.5, 127.5, 0]));
  const turned = await draw('normals', { eye: [3, 0, 4], settings: { normals: { fromCamera: true } } });
  expect(turned.at()).toEqual(near([0.2 * 255, 127.5, 0.9 * 255]));

  const checker = await draw('uv-checker', { settings: { 'uv-checker': { squares: 2 } } });
  const hue = (u, v) => [0.15 + 0.85 * u, 0.15 + 0.85 * v, 0.75];
  const [light, dark] = [
    (colour) => colour.map((value) => (value + 1) * 127.5),
    (colour) => colour.map((value) => value * 0.55 * 255),
  ];
  expect(checker.at(-0.4, 0.4)).toEqual(near(light(hue(0.25, 0.25))));
  expect(checker.at(-0.75, 0.75)).toEqual(near(dark(hue(0.25, 0.25))));
  expect(checker.at(0.6, 0.4)).toEqual(near(dark(hue(0.75, 0.25))));
  expect(checker.at(0.6, -0.6)).toEqual(near(light(hue(0.75, 0.75))));

  const [front, back] = [
    [64, 128, 255],
    [255, 64, 56],
  ];
  expect((await draw('face-orientation')).at()).toEqual(near(front));
  expect((await draw('face-orientation', { eye: [0, 0, -5] })).at()).toEqual(near(back));
  await studio.open(xFile(card().replace('1; 4;0,1,2,3;;', '2; 4;0,1,2,3;, 4;0,3,2,1;;')));
  for (const z of [5, -5]) expect((await draw('face-orientation', { eye: [0, 0, z] })).at()).toEqual(near(front));

  const weights = (bone, vertices) => `SkinWeights { "${bone}"; 2; ${vertices}; 1,1; ${xMatrix()} }`;
  const model = await studio.open(
    xFile('Frame Left {} Frame Right {}', card({ extra: weights('Left', '0,3') + weights('Right', '1,2') })),
  );
  const heat = await draw('bone-weights', { selected: named(model.frames, 'Right').id });
  for (const [x, colour] of [
    [-0.99, [38, 38, 255]],
    [0, [38, 255, 38]],
    [0.99, [255, 38, 38]],
  ])
    expect(heat.at(x)).toEqual(near(colour, 9));
  const bones = await draw('bone-weights');
  expect(bones.at(-0.9)).not.toEqual(near(bones.at(0.9), 40));

  await studio.open(xFile(card({ size: 0.5, z: 0.2 }), card({ size: 1.5 }), card({ z: -0.2 })));
  const layers = await draw('overdraw', { settings: { overdraw: { layers: 17 } } });
  for (const [x, count] of [
    [0, 3],
    [0.75, 2],
    [1.25, 1],
  ])
    expect(layers.at(x)).toEqual(near([60 * count, 24 * count, 15 * count]));
});

test('a tile of a large picture is that part of the whole', async ({ studio }) => {
  await studio.open(modelFrom(ball().translate(0.3, 0, 0)));
  for (const look of ['scribble', 'camouflage']) {
    const take = { look, eye: [0, 2, 5], target: [0, 0, 0], settings: { camouflage: { shift: 0.5 }, scribble: { lines: 20 } } };
    const [whole, tile] = [await studio.shoot({ ...take, size: [256, 256] }), await studio.shoot({ ...take, isTile: true })];
    const quarter = whole.image.data.filter((_, at) => at >= 128 * 1024 && at % 1024 >= 512);
    expect(tile.differenceFrom(new Shot({ ...tile.image, data: quarter }), 40), look).toBeLessThan(0.02);
  }
});

test('depth of field keeps a sharp speck with nothing near it', async ({ studio }) => {
  await studio.open(xFile(card({ size: 1 / 128 })));
  const settings = { effects: { 'effect.depth-of-field': true }, 'effect.depth-of-field': { blur: 0.05, range: 2 } };
  const view = { ...FRONT, eye: [0, 0, 0.25], size: [512, 512] };
  expect((await studio.shoot({ ...view, look: 'unlit', settings })).at()).toEqual(near(grey(1)));
});

test('modes, shadows and effects together look alike at any scale, in flat views too', async ({ studio }) => {
  const settings = {
    ...lit({ kind: 'point', elevation: 50 }),
    lights: { projected: true, softFloor: true },
    effects: STILL_EFFECTS,
  };
  const knot = modelFrom(new TorusKnotGeometry(0.6, 0.25, 32, 6));
  for (const look of ['environment-map', 'scribble', 'subsurface', 'camouflage']) {
    const shots = [];
    for (const scale of [2 ** -14, 2 ** 17]) {
      const meshes = knot.meshes.map((mesh) => ({ ...mesh, positions: mesh.positions.map((value) => value * scale) }));
      await studio.open({ ...knot, meshes });
      for (const halfHeight of [undefined, scale * 1.5])
        shots.push(await studio.shoot({ look, settings, halfHeight, size: [64, 64] }));
    }
    for (const [at, tiny] of shots.slice(0, 2).entries()) {
      expect(tiny.pixels().filter((pixel) => pixel[3] > 200).length, look).toBeGreaterThan(200);
      expect(tiny.differenceFrom(shots[at + 2]), look).toBeLessThan(0.01);
    }
  }
});

test('modes follow a skin, and a prop whose vertices and parent move', async ({ studio }) => {
  await studio.open(SLIDER);
  const slid = await studio.shoot({ ...FRONT, halfHeight: 4, phase: 0.5, look: 'half-lambert', settings: lit({}) });
  expect([slid.at(), slid.at(1.5)]).toEqual([near(BLUE), near(RED)]);

  await studio.open(modelFrom(ball(0.5).translate(0, 9, 0)));
  const corners = [...ball(0.5, 24).toNonIndexed().attributes.position.array];
  const settings = { ...lit({}), toon: { ink: '#ff0000', outline: 0.03 } };
  const take = {
    eye: [1, 0, 5],
    target: [1, 0, 0],
    halfHeight: 1,
    size: [256, 256],
    look: 'toon',
    settings,
    propShift: [1, 0, 0],
  };
  await studio.shoot({ ...take, prop: corners });
  // A quarter turn about Z, which would leave stale normals pointing along the surface.
  const turned = corners.map((value, at) => [-corners[at + 1], corners[at - 1], value][at % 3]);
  const shot = await studio.shoot({ ...take, prop: turned });
  expect([shot.at(), shot.at(0.515), shot.at(0.55)]).toEqual([near(grey(1)), near(RED), CLEAR]);
  expect((await studio.shoot({ ...take, look: 'directional', settings: lit({ bearing: 60 }), prop: square(0.5) })).at()).toEqual(
    near(grey(cos(60))),
  );
});

test('every mode and shadow draws the moving duck with sound alpha, and switching leaves nothing behind', async ({ studio }) => {
  await studio.open(readFileSync('resources/samples/duck.x'));
  const size = [48, 48];
  const counts = await countGpuObjects(studio.page);
  await studio.shoot({ size });
  const before = await counts();
  const settings = {
    lights: { projected: true, softFloor: true },
    'shadow.projected': { frustum: true },
    subsurface: { spheres: true },
  };
  for (const look of ['environment-map', 'toon', 'scribble', 'subsurface', 'camouflage', 'bone-weights', 'overdraw']) {
    const pixels = (await studio.shoot({ look, size, phase: 0.3, settings })).pixels();
    expect(pixels.filter((pixel) => pixel[3] === 255).length, look).toBeGreaterThan(300);
    expect(
      pixels.filter((pixel) => Math.max(...pixel) > pixel[3] + 1),
      look,
    ).toEqual([]);
  }
  await studio.shoot({ size });
  expect(await counts()).toEqual(before);
});
