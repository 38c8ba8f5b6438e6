// These run the built command, which `npm test` builds first.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { tgaOf } from '../../shared/testing/images';
import { ARM_X, CRANE_ASE, open, X_HEADER } from '../../shared/testing/models';
import { scratch } from '../testing/scratch';

function folderWith(files) {
  const at = scratch(files);
  const env = { ...process.env, AHIRU_CONFIG_DIR: at('config') };
  return {
    at,
    ahiru: (...args) =>
      spawnSync(process.execPath, [resolve('dist/cli/ahiru.cjs'), ...args], { cwd: at(), env, encoding: 'utf8' }),
  };
}

test("info gives counts, bounds in the file's axes, materials and clips", () => {
  const { ahiru } = folderWith({ 'arm.x': ARM_X });
  expect(JSON.parse(ahiru('info', 'arm.x', '--json').stdout)).toMatchObject({
    counts: { frames: 3, vertices: 5, faces: 2, triangles: 3, bones: 2 },
    bounds: { min: [0, 0, 1], max: [2, 4, 1.5] },
    materials: [{ name: 'Skin', textures: ['C:\\art\\skin.bmp'] }, { name: 'Nail' }],
    clips: [
      { name: 'Bend', seconds: 1 },
      { name: 'Lift', seconds: 0.5 },
    ],
  });
  expect(ahiru('info', 'arm.x').stdout).toMatch(/^triangles +3$/m);
});

test('--clips-from adds clips from several files, and names a file that has none to give', async () => {
  const { at, ahiru } = folderWith({ 'arm.x': ARM_X, 'crane.ase': CRANE_ASE });
  ahiru('convert', 'arm.x', 'moves.glb', '--animation-only');
  expect(ahiru('convert', 'arm.x', 'all.x', '--clips-from', 'moves.glb', '--clips-from', 'arm.x').status).toBe(0);
  expect((await open(readFileSync(at('all.x')))).clips).toHaveLength(6);
  expect(ahiru('convert', 'arm.x', 'none.x', '--clips-from', 'crane.ase').stderr).toMatch(/crane\.ase.*none of its bones/);
  expect(ahiru('convert', 'arm.x', 'moves.glb', '--force', '--clips-from', 'moves.glb').status).toBe(1);
});

test("a file's names cannot command the terminal", () => {
  expect(folderWith({ 'a.ase': CRANE_ASE.replace('Steel', '\x1b[2J') }).ahiru('info', 'a.ase').stdout).toContain('\ufffd[2J');
});

test("convert ignores the app's options, and replaces a file only with --force, and never its source", async () => {
  const { at, ahiru } = folderWith({
    'arm.x': ARM_X,
    'old.x': 'old',
    'config/options.json': '{"version":1,"export":{"animationOnly":true}}',
  });
  expect([ahiru('convert', 'arm.x', 'old.x').status, readFileSync(at('old.x'), 'utf8')]).toEqual([1, 'old']);
  expect(ahiru('convert', 'arm.x', 'old.x', '--force', '--x-format', 'binary-compressed').status).toBe(0);
  expect(await open(readFileSync(at('old.x')))).toMatchObject({ x: { format: 'binary-compressed' }, meshes: [{ name: 'Arm' }] });
  expect([ahiru('convert', 'arm.x', './arm.x', '--force').status, readFileSync(at('arm.x'), 'utf8')]).toEqual([1, ARM_X]);
});

test('--encoding says how names read, and --write-encoding how they are written', () => {
  const { at, ahiru } = folderWith({ 'a.x': iconv.encode(ARM_X.replaceAll('Lower', '칼'), 'cp949') });
  ahiru('convert', 'a.x', 'b.x', '--encoding', 'EUC-KR', '--write-encoding', 'utf8');
  expect(readFileSync(at('b.x'), 'utf8')).toContain('Frame 칼 {');
});

test('a distant texture is embedded only with --texture-dir', async () => {
  const { at, ahiru } = folderWith({
    'a/b/c/arm.x': ARM_X.replace('C:\\\\art\\\\skin.bmp', '../../../art/skin.tga'),
    'art/skin.tga': tgaOf([[[1, 2, 3, 255]]]),
  });
  expect(ahiru('convert', 'a/b/c/arm.x', 'without.glb').stderr).toContain('until you choose their folder');
  ahiru('convert', 'a/b/c/arm.x', 'with.glb', '--texture-dir', 'art');
  expect([
    (await open(readFileSync(at('without.glb')))).images.size,
    (await open(readFileSync(at('with.glb')))).images.size,
  ]).toEqual([0, 1]);
});

test('a bad file gives status 1 and its line, with no stack trace and no output', () => {
  const { at, ahiru } = folderWith({ 'cut.x': ARM_X.slice(0, 300) });
  expect(ahiru('convert', 'cut.x', 'out.glb')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^cut\.x: error: line \d+: the file is cut short[^\n]*\n$/),
  });
  expect([ahiru('info', 'gone.x').status, readdirSync(at())]).toEqual([1, ['cut.x']]);
});

test.each([
  ['convert', 'a.x'],
  ['convert', 'a.x', 'b.fbx'],
  ['convert', 'a.x', 'b.x', '--target', 'unreal'],
  ['convert', 'a.x', '--out-dir', 'o'],
  ['convert', 'a.x', 'b.x', '--max-vertices', '2'],
  ['check', 'a.x', '--texture-dir', 'nowhere'],
  ['info'],
  ['covnert'],
  ['--nonsense'],
])('a wrong call gives status 2: %s %s %s', (...args) => expect(folderWith({}).ahiru(...args).status).toBe(2));

test('a batch goes on past a bad file, keeps folders, and gives namesakes outputs of their own', () => {
  const { at, ahiru } = folderWith({
    'in/a.x': ARM_X,
    'in/A.ASE': CRANE_ASE,
    'in/bad.x': 'junk',
    'in/sub/b.x': ARM_X,
    'in/notes.txt': '',
    'more/b.x': ARM_X,
    'most/b.x': ARM_X,
  });
  const { status, stdout, stderr } = ahiru('convert', 'in', 'more/b.x', 'most/b.x', '--out-dir', 'out', '--to', 'glb');
  expect([status, stdout, stderr]).toEqual([
    1,
    expect.stringContaining('Converted 5 files; 1 failed'),
    expect.stringMatching(/bad\.x: error/),
  ]);
  expect([readdirSync(at('out')).sort(), readdirSync(at('out/sub'))]).toEqual([
    ['A_ase.glb', 'a_x.glb', 'b.glb', 'b_2.glb', 'sub'],
    ['b.glb'],
  ]);
});

test('a batch never replaces one of its inputs', () => {
  const { at, ahiru } = folderWith({ 'a.x': ARM_X });
  expect([ahiru('convert', '.', '--out-dir', '.', '--to', 'x', '--force').status, readFileSync(at('a.x'), 'utf8')]).toEqual([
    1,
    ARM_X,
  ]);
});

test('check lists findings on stdout, and gives status 1 if there is any', () => {
  const { ahiru } = folderWith({
    'arm.x': ARM_X,
    'good.x': ARM_X.replace('C:\\\\art\\\\skin.bmp', 'hide.dds'),
    'far/away/hide.dds': '',
    'bad.x': 'junk',
  });
  expect(ahiru('check', 'good.x', '--texture-dir', 'far/away')).toMatchObject({ status: 0, stdout: 'good.x: ok\n', stderr: '' });
  expect(ahiru('check', 'arm.x')).toMatchObject({
    status: 1,
    stdout: `arm.x: 2 findings
  missing-texture: The texture "C:\\art\\skin.bmp" was not found.
  absolute-path: Texture paths point into the author's own folders: "C:\\art\\skin.bmp".
`,
  });
  expect(JSON.parse(ahiru('check', 'bad.x', 'good.x', '--json', '--target', 'mmd').stdout)).toMatchObject([
    { file: 'bad.x', findings: [{ check: 'unreadable' }] },
    { file: 'good.x', findings: [{ check: 'missing-texture', fix: 'Relink…' }, { check: 'target-limit' }] },
  ]);
});

test('convert welds, optimises and splits, and reports each', async () => {
  const { at, ahiru } = folderWith({
    'a.x': `${X_HEADER} Mesh { 6; 0;0;0;, 1;0;0;, 0;1;0;, 1;0;0;, 1;1;0;, 0;1;0;; 2; 3;0,1,2;, 3;3,4,5;; }`,
  });
  expect(ahiru('convert', 'a.x', 'b.x', '--max-vertices', '3', '--optimize', '--weld').stderr).toBe(`a.x: --weld: 6 → 4 vertices.
a.x: --optimize: still 4 vertices and 2 faces.
a.x: --max-vertices: 4 → 6 vertices, 1 → 2 meshes.
`);
  expect((await open(readFileSync(at('b.x')))).meshes).toHaveLength(2);
  expect(ahiru('convert', 'a.x', '--out-dir', 'out', '--to', 'x', '--weld', '--optimize').status).toBe(0);
  expect((await open(readFileSync(at('out/a.x')))).meshes[0].positions).toHaveLength(12);
});

test('--textures writes converted copies beside the output, and replaces no other image', async () => {
  const { at, ahiru } = folderWith({ 'in/arm.x': ARM_X, 'in/skin.tga': tgaOf([[[1, 2, 3, 255]]]), 'out/skin.png': 'theirs' });
  const { stderr } = ahiru('convert', 'in/arm.x', 'out/arm.x', '--textures', 'png');
  const { materials } = await open(readFileSync(at('out/arm.x')));
  expect([materials[0].maps[0].path, readFileSync(at('out/skin_2.png'), 'latin1').slice(1, 4), stderr]).toEqual([
    'skin_2.png',
    'PNG',
    expect.stringContaining('"skin_2.png"'),
  ]);
  expect(readFileSync(at('out/skin.png'), 'utf8')).toBe('theirs');
});
