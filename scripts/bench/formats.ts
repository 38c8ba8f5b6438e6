import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { memory, printTable, ratio, sideBySide, time } from './measure';

const ahiru = (...args: string[]): string[] => [process.execPath, 'dist/cli/ahiru.cjs', ...args];
const FILES = ['terrain.x', 'terrain.ase', 'crowd.x'];

export function benchReading(folder: string, peerReader: string): void {
  const rows = FILES.map((name) => {
    const [ours, theirs] = sideBySide(9, ahiru('info', join(folder, name), '--json'), [peerReader, 'time', join(folder, name)]);
    return [name, time(ours), time(theirs), ratio(theirs.milliseconds, ours.milliseconds), memory(ours), memory(theirs)];
  });
  printTable('Reading', ['File', 'Ahiru', 'assimp', 'Speed-up', "Ahiru's peak", "assimp's peak"], rows);
}

export function benchWriting(folder: string): void {
  const rows = FILES.map((name) => {
    const input = join(folder, name);
    // assimp writes no .ase, so it is timed writing .x.
    const [ours, theirs] = sideBySide(3, ahiru('convert', input, join(folder, `ours${extname(name)}`), '--force'), [
      'assimp',
      'export',
      input,
      join(folder, 'theirs.x'),
    ]);
    return [name, time(ours), time(theirs), ratio(theirs.milliseconds, ours.milliseconds)];
  });
  printTable('Reading and writing', ['File', 'Ahiru', 'assimp', 'Speed-up'], rows);
}

const MATRIX = '1.0,0.0,0.0,0.0,0.0,1.0,0.0,0.0,0.0,0.0,1.0,0.0,1.5,0.0,0.0,1.0;;';
const many = (count: number, item: (at: number) => string): string =>
  Array.from({ length: count }, (_, at) => item(at)).join('\n');

const GROWING: Readonly<Record<string, readonly [small: number, make: (count: number) => string]>> = {
  'frames.x': [
    10_000,
    (count) => `xof 0303txt 0032\n${many(count, (at) => `Frame F${at} { FrameTransformMatrix { ${MATRIX} } }`)}`,
  ],
  'frames.ase': [
    10_000,
    (count) =>
      `*3DSMAX_ASCIIEXPORT 200\n${many(count, (at) => `*HELPEROBJECT {\n*NODE_NAME "F${at}"\n*NODE_PARENT "F${at >> 1}"\n}`)}`,
  ],
  'keys.x': [
    200_000,
    (count) =>
      `xof 0303txt 0032\nFrame A {} AnimationSet { Animation { {A} AnimationKey { 2; ${count};\n${many(count, (at) => `${at};3;${at % 97}.5,0.25,1.0;;,`)} } } }`,
  ],
};

export function benchGrowth(folder: string, makeModels: string): void {
  const [small, large] = [join(folder, 'tenth'), folder];
  mkdirSync(small, { recursive: true });
  execFileSync(process.execPath, [makeModels, small, '100000']);
  for (const [name, [count, make]] of Object.entries(GROWING)) {
    writeFileSync(join(small, name), make(count));
    writeFileSync(join(large, name), make(count * 10));
  }
  const rows = [...FILES, ...Object.keys(GROWING)].map((name) => {
    const convert = (from: string): string[] =>
      ahiru('convert', join(from, name), join(folder, `ours${extname(name)}`), '--force');
    const [once, tenTimes] = sideBySide(3, convert(small), convert(large));
    return [name, time(once), time(tenTimes), ratio(tenTimes.milliseconds, once.milliseconds)];
  });
  printTable('Ten times the input', ['File', 'A tenth', 'Whole', 'Growth'], rows);
}

export function benchStart(folder: string, smallFiles: readonly string[]): void {
  const jobs = smallFiles.flatMap((file) => ['x', 'ase', 'glb'].map((format) => ({ file, format })));
  const commands = jobs.map(({ file, format }) => ahiru('convert', file, join(folder, `small.${format}`), '--force'));
  const [bare, ...ours] = sideBySide(11, [process.execPath, '-e', ''], ...commands);
  const rows = jobs.map(({ file, format }, at) => [`${file.split('/').at(-1)} to .${format}`, time(ours[at])]);
  printTable(
    'A small file',
    ['Job', 'Time'],
    [['Bare Node start', time(bare)], ['Twice that, plus 100 ms', time({ milliseconds: bare.milliseconds * 2 + 100 })], ...rows],
  );
}
