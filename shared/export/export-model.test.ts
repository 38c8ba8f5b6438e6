import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { joinClips } from '../edit/clip/join-clips';
import { setTexture } from '../edit/material/set-material';
import { rename } from '../edit/rename';
import { secondsOf } from '../model/clip';
import {
  ARM_X,
  ASE_HEADER,
  aseMesh,
  aseNode,
  CRANE_ASE,
  gap,
  lossesOf,
  open,
  plain,
  posed,
  shapeOf,
  textOf,
  through,
  write,
  X_HEADER,
  xTriangle,
} from '../testing/models';
import { TARGET_NAMES, TARGETS } from './targets';

const armWith = async (...paths) =>
  paths.reduce((model, path, at) => setTexture(model, model.materials[at].id, 'diffuse', path), await open(ARM_X));
const forTarget = (target) => ({ target, format: TARGETS[target].formats[0] });

test.each([
  ['C:\\Users\\me\\a.bmp', 'a.bmp'],
  ['/home/me/a.png', 'a.png'],
  ['\\\\server\\share\\art\\a.tga', 'a.tga'],
  ['C:\\art\\a.bmp*C:\\art\\b.sph', 'a.bmp*b.sph'],
  ['..\\textures\\a.bmp', '..\\textures\\a.bmp'],
  ['//base/models/a', '//base/models/a'],
  ['\\\\purgatory\\purgatory\\doom\\base\\models\\a.tga', '\\\\purgatory\\purgatory\\doom\\base\\models\\a.tga'],
  ['/models/mapobjects/a.png', '/models/mapobjects/a.png'],
])('by default, %s is exported as %s', async (path, written) => {
  expect((await through(await armWith(path), { texturePaths: undefined })).materials[0].maps[0].path).toBe(written);
});

test('paths can all be cut or all be kept, and names that then collide are reported', async () => {
  const model = await armWith('wood/a.bmp', 'C:\\iron\\A.bmp');
  expect(await lossesOf(model, { texturePaths: 'bare' })).toContain('"wood/a.bmp", "C:\\iron\\A.bmp" collide');
  expect((await through(model, { texturePaths: 'keep' })).materials.map(({ maps }) => maps[0].path)).toEqual([
    'wood/a.bmp',
    'C:\\iron\\A.bmp',
  ]);
});

test.each(['x', 'ase', 'glb'])(
  'animation only in .%s has the frames and their motion, and no mesh or material',
  async (format) => {
    const model = await open(format === 'ase' ? CRANE_ASE : ARM_X);
    const exported = await through(model, { format, animationOnly: true });
    expect([exported.meshes, exported.materials, exported.frames.map(({ name }) => name)]).toEqual([
      [],
      [],
      model.frames.map(({ name }) => name),
    ]);
    expect(plain(posed(exported, 0, 0.4).worlds)).toEqual(plain(posed(model, 0, 0.4).worlds));
  },
);

test('what another format cannot hold is listed', async () => {
  expect(await lossesOf(await open(CRANE_ASE), { format: 'x' })).toMatch(/\*GAME_SURFACE[\s\S]*not those for bump/);
  expect(await lossesOf(await open(X_HEADER + xTriangle('Physics { 1; }')), { format: 'glb' })).toContain('"Physics"');
});

test.each(['x', 'glb'])('two-sidedness and unplayed mesh animation are listed for .%s, and TIMEVALUE is not', async (format) => {
  const shots = `*MESH_ANIMATION {\n${aseMesh()}\n${aseMesh().replace(/\*MESH_VERTEX 3.*\n/, '')}\n}`;
  const materials = '*MATERIAL_LIST {\n*MATERIAL 0 {\n*MATERIAL_NAME "leaf"\n*MATERIAL_TWOSIDED\n}\n}\n';
  const model = await open(ASE_HEADER + materials + aseNode('GEOMOBJECT', 'a', `${aseMesh('*TIMEVALUE 0')}\n${shots}`));
  const losses = await lossesOf(model, { format });
  expect(losses).toMatch(/one-sided: "leaf"[\s\S]*vertex count changes is left out: "a"/);
  expect(losses).not.toContain('TIMEVALUE');
});

test.each(['ase', 'glb'])('references to frames, points and lines are listed for .%s', async (format) => {
  const losses = await lossesOf(await open(`${X_HEADER}Frame A {} Frame B { { A } Mesh { 2; 0;0;0;, 1;0;0;; 1; 2;0,1;; } }`), {
    format,
  });
  expect(losses).toMatch(/not followed are left out: "A"[\s\S]*points or lines/);
  expect(losses).not.toContain('Polygons');
});

test.each([
  ['of 0', '0,0,0,0,0,0,0,0,0,0,0,0', '0,0,0'],
  ['that mirrors', '-1,0,0,0,0,1,0,0,0,0,1,0', '1,1,1'],
])('scale keys over a rest scale %s play the same in .ase', async (_, rows, first) => {
  const model = await open(`${X_HEADER}Frame A { FrameTransformMatrix { ${rows},3,0,0,1;; } Frame B { ${xTriangle()} } }
    AnimationSet { Animation { { A } AnimationKey { 1; 2; 0;3;${first};;, 10;3;1,2,3;;; } } }`);
  const exported = await through(model, { format: 'ase' });
  for (const phase of [0, 0.5, 1]) expect(gap(shapeOf(model, 0, phase), shapeOf(exported, 0, phase))).toBeLessThan(1e-5);
  expect(await lossesOf(model, { format: 'ase' })).toContain(`rest at a key's scale: "A"`);
});

test('a mesh lists in .x only the sub-materials that it uses', async () => {
  const { meshes, materials } = await through(await open(CRANE_ASE.replace('MTLID 0', 'MTLID 1')), { format: 'x' });
  expect(meshes[0].materials.map((id) => materials.find((material) => material.id === id).name)).toEqual(['Paint__2']);
});

test('on one timeline, a frame has no keys for each clip that leaves it still', async () => {
  const parts = Array.from(
    { length: 9 },
    (_, at) => `Frame f${at} {} AnimationSet { Animation { { f${at} } AnimationKey { 2; 2; 0;3;1,0,0;;, 9;3;2,0,0;;; } } }`,
  );
  const { position } = joinClips(await open(X_HEADER + parts.join(''))).model.clips[0].tracks[4];
  expect([plain(position.times), plain(position.values.filter((_, at) => at % 3 === 0))]).toEqual([
    [0, 39, 40, 49, 50, 89],
    [0, 0, 1, 2, 0, 0],
  ]);
});

describe('targets', () => {
  test.each(TARGET_NAMES)('%s keeps the shape', async (target) => {
    for (const model of [await open(ARM_X), await open(CRANE_ASE)])
      expect(gap(shapeOf(model), shapeOf(await through(model, forTarget(target))))).toBeLessThan(1e-5);
  });

  test('d3dx has plain names and only objects with templates', async () => {
    const frames = `Frame 1st.bone {} Frame 顔 {} Frame 頭 {} Frame float {} Frame ${'long'.repeat(12)} {} Odd { 1; } Mesh { 0;; 0;; }`;
    const model = await through(await open(`xof 0303txt 0064\n${frames}`), forTarget('d3dx'));
    expect(model.frames.map(({ name }) => name)).toEqual(['_1st_bone', '_', '__2', '_float', 'long'.repeat(12).slice(0, 39)]);
    expect([model.x.floatBits, model.meshes, model.x.shell.children.length]).toEqual([32, [], 5]);
  });

  test('mmd is static Shift-JIS text', async () => {
    const text = iconv.decode(await write(await armWith('肌.dds'), { ...forTarget('mmd'), xFormat: 'binary' }), 'shift_jis');
    expect([text.slice(8, 11), text.includes('"肌.dds"'), /Frame|Skin[W]|Animation/.test(text)]).toEqual(['txt', true, false]);
    expect(await lossesOf(await armWith('肌.dds'), forTarget('mmd'))).toContain('not known to read the images "肌.dds"');
  });

  test('openbve has its materials inline and bare file names', async () => {
    expect(textOf(await write(await armWith('art/a.bmp'), forTarget('openbve')))).toMatch(
      /MeshMaterialList \{[^{]*Material Skin \{[^}]*"a\.bmp"/,
    );
  });

  test.each(['luanti', 'darkbasic'])('%s has one timeline of whole frames', async (target) => {
    const source = await through(await open(ARM_X), { format: 'glb' });
    const model = await through(source, forTarget(target));
    expect([model.clips.length, model.clips[0].ticksPerSecond, secondsOf(model.clips[0]) * 30]).toEqual([1, 30, 46]);
    expect(gap(shapeOf(source, 1, 0.4), shapeOf(model, 0, 37 / 46))).toBeLessThan(1e-5);
    expect(gap(shapeOf(source, 0, 1), shapeOf(model, 0, 30 / 46))).toBeLessThan(1e-5);
  });

  test('idtech4 has a node for each material, named by a path below base', async () => {
    const text = textOf(await write(await open(CRANE_ASE), forTarget('idtech4')));
    expect(text.match(/\*BITMAP .*"/g)).toEqual([
      '*BITMAP "//base/textures/Steel"',
      '*BITMAP "//base/textures/crane/red_paint.tga"',
    ]);
    expect([text.match(/\*GEOMOBJECT/g).length, /SUBMATERIAL|MAPPINGCHANNEL|GAME_SURFACE|HELPER/.test(text)]).toEqual([2, false]);
    expect(text).toMatch(/TM_ROW0 1\.0000\t0\.0000\t0\.0000[\s\S]*MESH_FACE_LIST[\s\S]*MESH_TFACELIST[\s\S]*MESH_NORMALS/);
  });

  test('quake3 has the shader in both names, and splits hard edges', async () => {
    const model = await through(
      await open(CRANE_ASE.replace('MTLID 3', 'MTLID 0').replace('"Steel"', '"models/iron"')),
      forTarget('quake3'),
    );
    expect([model.materials[0].name, model.materials[0].maps[0].path, model.meshes[0].positions.length / 3]).toEqual([
      'models/iron',
      'models/iron',
      6,
    ]);
  });

  test('unreal has one material with sub-materials, and keeps collision names', async () => {
    const arm = await open(ARM_X);
    const text = textOf(await write(rename(arm, arm.frames[0].id, 'MCDCX_hull'), forTarget('unreal')));
    expect(text).toMatch(/MATERIAL_COUNT 1\s[\s\S]*NUMSUBMTLS 2[\s\S]*"\\skin\.bmp"[\s\S]*"\\Nail\.bmp"[\s\S]*"MCDCX_hull"/);
  });

  test('a target refuses a format that it cannot read', async () => {
    await expect(write(await open(ARM_X), { format: 'ase', target: 'mmd' })).rejects.toThrow('does not read .ase');
  });
});
