import { deflateSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { appearance } from '../../model/appearance';
import { attributeOf } from '../../model/mesh';
import { worldPositions } from '../../model/posed';
import { contentDifference } from '../../testing/content';
import {
  ARM_X,
  bytesOf,
  named,
  open,
  plain,
  posed,
  read,
  textOf,
  through,
  write,
  X_HEADER,
  xMaterial,
  xMatrix,
  xTriangle,
} from '../../testing/models';
import { joinBytes } from '../encoding';

const bits = (...values) => new Uint32Array(Float32Array.from(values).buffer).join();
const keyed = (keys) => `${X_HEADER}Frame A {} AnimationSet { Animation { { A } AnimationKey { ${keys} } } }`;

test('turns a left-handed file into the right-handed document', async () => {
  const { frames, meshes } = await open(ARM_X);
  expect(plain(named(frames, 'Upper').matrix.slice(12))).toEqual([0, 0, -1, 1]);
  expect(plain(meshes[0].positions.slice(12))).toEqual([1, 4, -1.5]);
  expect([[...meshes[0].faceStarts], [...meshes[0].corners]]).toEqual([
    [0, 4, 7],
    [0, 1, 2, 3, 3, 2, 4],
  ]);
  expect(plain(attributeOf(meshes[0], 'normal').values)).toEqual([0, 0, 1, 0, 0.6, 0.8]);
});

test('rotation keys are conjugated, and a skin does not apply its own frame again', async () => {
  const model = await open(ARM_X);
  const tip = (phase) =>
    plain(worldPositions({ mesh: model.meshes[0], frame: model.frames[0].id }, posed(model, 0, phase).worldOf).slice(12));
  // The key is +90° about Z as written, and so -90° as meant: the tip swings from above the elbow to its right.
  expect([tip(0), tip(1)]).toEqual([
    [1, 4, -1.5],
    [3, 2, -1.5],
  ]);
});

describe('a file as people save it reads as the clean one does', () => {
  const variants = {
    'CRLF line ends': (text) => text.replaceAll('\n', '\r\n'),
    'CR line ends': (text) => text.replaceAll('\n', '\r'),
    'a byte order mark': (text) => `\ufeff${text}`,
    'a comment on top': (text) => `// mine\n\n${text}`,
    'tabs in the header': (text) => text.replace('xof 0303txt ', 'xof\t0303txt\t'),
    'no line breaks or spaces': (text) => X_HEADER + text.slice(17).replace(/\s*([{};,])\s*/g, '$1'),
    'commas for semicolons': (text) => text.replaceAll(';', ','),
    'comments among the numbers': (text) => text.replaceAll(';, ', ';, # next {\n'),
    'types in another case': (text) =>
      text.replace(/\b(Frame|Mesh|TextureFilename|AnimationKey)\b/g, (type) => type.toUpperCase()),
    'braces on lines of their own': (text) => text.replace(/(Frame|Mesh) (\w+) \{/g, '$1 $2 // note\n{'),
    exponents: (text) => text.replaceAll('1.5', '15e-1'),
    'single backslashes': (text) => text.replaceAll('\\\\', '\\'),
    'a surplus brace': (text) => `${text}}`,
    'a missing brace': (text) => text.replace('3;1,1,1;; }', '3;1,1,1;;'),
    'a DOS end mark and padding': (text) => `${text}\x1a\0\0`,
    'decimal commas': (text) =>
      X_HEADER + text.slice(17).replace(/\d+\.\d+/g, (value) => Number(value).toFixed(6).replace('.', ',')),
    'a vertex count too high': (text) => text.replace('5; 0;0;1;', '6; 0;0;1;'),
    'a vertex count too low': (text) => text.replace('5; 0;0;1;', '4; 0;0;1;'),
    'a wrong face count': (text) => text.replace('2; 4;0,3,2,1', '9; 4;0,3,2,1'),
    'a wrong key count': (text) => text.replace('0; 2; 0;4;', '0; 1; 0;4;'),
    'a bone named in another case': (text) => text.replace('"Lower"', '"lower"'),
  };
  test.each(Object.keys(variants))('%s', async (name) => {
    const changed = variants[name](ARM_X);
    expect(changed).not.toBe(ARM_X);
    expect(contentDifference(await open(ARM_X), await open(changed), 0)).toBeUndefined();
  });
});

test('compressed blocks are primed with the output before them', async () => {
  const body = bytesOf(
    ARM_X.slice(16) +
      ARM_X.slice(16)
        .replace(/\S+/g, (word) => `#${word}`)
        .repeat(60),
  );
  const blocks = [];
  for (let at = 0; at < body.length; at += 32768) {
    const block = body.subarray(at, at + 32768);
    const data = deflateSync(block, { dictionary: at ? body.subarray(at - 32768, at) : undefined });
    blocks.push(new Uint8Array(Uint16Array.of(block.length, data.length + 2, 0x4b43).buffer), data);
  }
  const file = joinBytes([bytesOf('xof 0303tzip0032'), new Uint8Array(Uint32Array.of(body.length + 16).buffer), ...blocks]);
  expect(blocks.length).toBeGreaterThan(2);
  expect(contentDifference(await open(ARM_X), await open(file), 0)).toBeUndefined();
});

test('64-bit binary keeps digits that 32 bits lose', async () => {
  const model = await through(await open(`xof 0303txt 0064\n${xTriangle().replace('1;0;0', '123456.789012;0;0')}`), {
    xFormat: 'binary',
  });
  expect([model.x.floatBits, model.meshes[0].positions[3]]).toEqual([64, 123456.789012]);
});

test('meshes are found by name, by GUID and ahead, and are shared', async () => {
  const guid = '<12345678-1234-1234-1234-1234567890ab>';
  const model = await open(
    `${X_HEADER}Frame A { { M } } ${xTriangle('', 'M').replace('{', `{ ${guid}`)} Frame B { { ${guid} } }`,
  );
  expect(model.frames.map(({ meshes }) => meshes)).toEqual([[model.meshes[0].id], [model.meshes[0].id]]);
  expect(textOf(await write(model))).toMatch(/Mesh M \{[\s\S]*Frame A \{\s+\{ M \}/);
});

test('DeclData and FVFData hold the bits of floats, and go back unchanged', async () => {
  const vertex = `${bits(0, 0, 1, 0.25, 0.75)},${0x80ff0000},${0x3c003800}`;
  const decl = `DeclData { 4; 2;0;3;0;, 1;0;5;1;, 4;0;10;0;, 15;0;5;2;; 21; ${vertex},${vertex},${vertex}; }`;
  const fvf = `FVFData { 258; 6; ${bits(1, 2, 3, 4, 5, 6)}; }`;
  const [first, second] = (await open(X_HEADER + xTriangle(decl) + xTriangle(fvf))).meshes;
  const start = (mesh, meaning, set) =>
    plain(attributeOf(mesh, meaning, set).values.slice(0, attributeOf(mesh, meaning, set).width), 2);
  expect([
    start(first, 'normal', 0),
    start(first, 'uv', 1),
    start(first, 'colour', 0),
    start(first, 'uv', 2),
    start(second, 'uv', 1),
  ]).toEqual([
    [0, 0, -1],
    [0.25, 0.75],
    [1, 0, 0, 0.5],
    [0.5, 1],
    [1, 2],
  ]);
  const saved = textOf(await write(await open(X_HEADER + xTriangle(decl) + xTriangle(fvf)))).replace(/\s/g, '');
  for (const block of [decl, fvf]) expect(saved).toContain(block.replace(/\s/g, ''));
});

test("an effect's texture stands in for a missing TextureFilename", async () => {
  const { materials } = await open(
    X_HEADER + xMaterial('M', 'EffectInstance { "a.fx"; EffectParamString { "diffuseTexture"; "wall.dds"; } }'),
  );
  expect([materials[0].effect, appearance(materials[0]).texture]).toEqual(['a.fx', 'wall.dds']);
});

test('alpha 0 on every material is drawn opaque and saved as 0', async () => {
  const model = await open(X_HEADER + xMaterial('M').replace('1.0;;', '0.0;;'));
  expect([appearance(model.materials[0]).alpha, (await through(model)).materials[0].alpha]).toEqual([1, 0]);
});

test('one material index serves every face', async () => {
  expect([...(await open(ARM_X.replace('2; 2; 0,1;', '2; 1; 1;'))).meshes[0].faceMaterials]).toEqual([1, 1]);
});

test.each([2, 3, 4])('matrices are read under key type %i, and written under 4', async (type) => {
  const model = await open(keyed(`${type}; 2; 0;16;${xMatrix()}, 10;16;${xMatrix(4, 0, 2)};`));
  expect(plain(posed(model, 0, 0.5).worlds.slice(12))).toEqual([2, 0, -1, 1]);
  expect(textOf(await write(model))).toMatch(/AnimationKey \{\s+4;/);
});

test.each([
  [[0, 160, 320, 4800], 4800],
  [[0, 1, 2, 3, 900], 30],
  [[0, 60], 30],
])('keys at %j with no rate play at %i ticks a second, and none is written', async (times, rate) => {
  const model = await open(keyed(`2; ${times.length}; ${times.map((time) => `${time};3;0,0,0;;`)};`));
  expect(model.clips[0]).toMatchObject({ ticksPerSecond: rate, rateGuessed: true });
  expect(textOf(await write(model))).not.toContain('AnimTicksPerSecond');
});

test('each AnimTicksPerSecond holds for the clips after it, and tick -1 survives binary', async () => {
  const set = (rate) =>
    `AnimTicksPerSecond { ${rate}; } AnimationSet { Animation { { A } AnimationKey { 2; 2; -1;3;0,0,0;;, 5;3;1,0,0;;; } } }`;
  const { clips } = await through(await open(`${X_HEADER}Frame A {} ${set(24)} ${set(60)}`), { xFormat: 'binary' });
  expect(clips.map(({ ticksPerSecond, tracks }) => [ticksPerSecond, tracks[0].position.times[0]])).toEqual([
    [24, -1],
    [60, -1],
  ]);
});

test("frames inside a program's own object are shown when there is nothing else, and saved in place", async () => {
  const { model, notices } = await read(`${X_HEADER}Scene { Gravity { 9.8; } Frame A { ${xTriangle()} } }`);
  expect([model.meshes.length, notices]).toEqual([1, []]);
  expect(textOf(await write(model))).toMatch(/^Scene \{\s+Gravity \{[^}]*\}\s+Frame A \{\s+Mesh/m);
});

const KEYS = 'AnimationKey { 2; 2; 0;3;0,0,0;;, 30;3;1,0,0;;; }';
const withMaterial = (material) => xTriangle(`MeshMaterialList { 1; 1; 0; ${material} }`);

describe('an object given by reference reads as it does in place', () => {
  test.each([
    ['Animation it { { A } KEYS }', 'Frame A {} AnimationSet Walk { @ }'],
    [KEYS.replace('{', 'it {'), 'Frame A {} AnimationSet Walk { Animation { @ { A } } }'],
    ['TextureFilename it { "a.bmp"; }', withMaterial(xMaterial('M', '@'))],
    ['MeshTextureCoords it { 3; 0;0;, 1;0;, 0;1;; }', xTriangle('@') + xTriangle('@')],
    [`MeshMaterialList it { 1; 1; 0; ${xMaterial('M')} }`, xTriangle('@')],
    [`FrameTransformMatrix it { ${xMatrix(5)} }`, `Frame A { @ ${xTriangle()} }`],
  ])('%s', async (given, holder) => {
    const object = given.replace('KEYS', KEYS);
    const inPlace = await open(X_HEADER + holder.replaceAll('@', object));
    const referring = holder.replaceAll('@', '{ it }');
    for (const file of [object + referring, referring + object]) {
      const { model, notices } = await read(X_HEADER + file);
      expect(notices).toEqual([expect.stringContaining('in place of its reference')]);
      for (const each of [model, await through(model)]) expect(contentDifference(inPlace, each, 0)).toBeUndefined();
    }
  });
});

test('a reference that leads nowhere has a notice, and is kept', async () => {
  const { model, notices } = await read(X_HEADER + xTriangle('{ gone }'));
  expect(notices).toEqual([expect.stringMatching(/"gone".*not followed/)]);
  expect(textOf(await write(model))).toContain('{ gone }');
});

test('references that go round in a circle are refused', async () => {
  const file = `${X_HEADER}Animation a { AnimationSet { { a } } }AnimationSet { { a } }`;
  await expect(open(file)).rejects.toThrow(/nested more than|references repeat/);
});

test('a frame inside an Animation is its target', async () => {
  const model = await open(`${X_HEADER}AnimationSet { Animation { Frame { ${xTriangle()} } ${KEYS} } }`);
  for (const { frames, clips } of [model, await through(model)]) expect(clips[0].tracks[0].frame).toBe(frames[0].id);
});

test('an AnimTicksPerSecond inside a clip is the rate of that clip', async () => {
  const set = (rate) => `AnimationSet { AnimTicksPerSecond { ${rate}; } Animation { { A } ${KEYS} } }`;
  const model = await open(`${X_HEADER}Frame A {} ${set(24)} ${set(60)}`);
  for (const { clips } of [model, await through(model)]) expect(clips.map((clip) => clip.ticksPerSecond)).toEqual([24, 60]);
});

test('keys in a block each are joined in time order', async () => {
  const blocks = [2, 0, 1].map((time) => `AnimationKey { 2; 1; ${time};3;${time + 5},0,0;;; }`).join('');
  const { position } = (await open(`${X_HEADER}Frame A {} AnimationSet { Animation { { A } ${blocks} } }`)).clips[0].tracks[0];
  expect([plain(position.times), plain(position.values)]).toEqual([
    [0, 1, 2],
    [5, 0, 0, 6, 0, 0, 7, 0, 0],
  ]);
});

test.each([
  ['0;1;0;0;;, 1;0;1;0;;, 2;0;0;1;;', 'no alpha'],
  ['1;0;0;1;, 0;1;0;1;, 0;0;1;1;', 'no indices'],
])('the vertex colours %s have %s', async (rows, notice) => {
  const { model, notices } = await read(X_HEADER + xTriangle(`MeshVertexColors { 3; ${rows}; }`));
  expect([plain(attributeOf(model.meshes[0], 'colour').values), notices]).toEqual([
    [1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1],
    [expect.stringContaining(notice)],
  ]);
});

test.each(['01.bmp', 'my tex.bmp', 'art\\a.bmp'])('the texture name %s needs no quotes', async (name) => {
  const { model, notices } = await read(X_HEADER + xMaterial('M', `TextureFilename { ${name}; }`));
  expect([model.materials[0].maps[0].path, notices]).toEqual([name, []]);
});

test('a serial number at the end of a line is part of the name, and a comment is not', async () => {
  const materials = ['Material #1\n', 'Material #2 # green\n'].map((name) => xMaterial(name)).join('\n');
  const { model, notices } = await read(X_HEADER + materials + withMaterial('{Material #1}'));
  expect([model.materials.map(({ name }) => name), notices]).toEqual([['Material #1', 'Material #2'], []]);
});

test('block comments are passed over, and saved as lines that D3DX reads', async () => {
  const { model, notices } = await read(
    `/* by\n me */ ${X_HEADER} /* Frame Old { } */ Frame A /* root */ { Mesh { 3; 0;0;0;, /* 9;9;9;, */ 1;0;0;, 0;1;0;; 1; 3;0,1,2;; } }`,
  );
  expect([notices, model.frames.map(({ name }) => name), plain(model.meshes[0].positions)]).toEqual([
    [],
    ['A'],
    [0, 0, 0, 1, 0, 0, 0, 1, 0],
  ]);
  expect(new TextDecoder().decode(await write(model))).toMatch(/\/\/ by me\s+\/\/ Frame Old \{ \}/);
});
