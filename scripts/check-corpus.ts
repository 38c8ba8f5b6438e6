// Checks, on every model in a folder, what the docs promise of saving, exporting and editing.
//   node scripts/run.mjs check-corpus FOLDER
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TextureFinder } from '../electron/host/textures';
import { type Operation, operate } from '../shared/edit/operations';
import { planExport } from '../shared/export/export-model';
import { type ExportOptions, saveOptions } from '../shared/export/options';
import { TARGET_NAMES, TARGETS } from '../shared/export/targets';
import { sameBytes, spellingsOnDisk } from '../shared/formats/encoding';
import { ModelError, messageOf } from '../shared/formats/errors';
import { readModel } from '../shared/formats/read';
import type { Model } from '../shared/model/model';
import { contentDifference } from '../shared/testing/content';
import { poseDifference } from '../shared/testing/poses';
import { gltfErrors } from '../shared/testing/validate-gltf';

async function faultsOf(path: string, model: Model): Promise<string[]> {
  const finder = new TextureFinder(path, []);
  const write = async (source: Model, options: ExportOptions): Promise<Uint8Array> =>
    (
      await planExport(
        source,
        options,
        async (name) => (await finder.find(await spellingsOnDisk(name, model.encoding)))?.bytes ?? 'missing',
      )
    ).write();
  const reread = async (bytes: Uint8Array): Promise<Model> => (await readModel(bytes, { encoding: model.encoding })).model;
  const save = saveOptions(model);
  const faults: (string | false | undefined)[] = [];

  const first = await write(model, save);
  const saved = await reread(first);
  faults.push(!sameBytes(first, await write(saved, save)) && 'a second save differs from the first');
  const { losses } = await planExport(model, save);
  if (losses.length) console.log(`${path}: saving says: ${losses.join(' ')}`);
  else faults.push(contentDifference(model, saved, 1e-9));
  if (model.format === 'x' && !(await planExport(saved, { ...save, xFormat: 'text' })).losses.length) {
    const binary = await reread(await write(saved, { ...save, xFormat: 'binary' }));
    faults.push(contentDifference(saved, await reread(await write(binary, { ...save, xFormat: 'text' })), 2e-7));
  }
  faults.push(...(await gltfErrors(await write(model, { format: 'glb' }))));
  for (const target of TARGET_NAMES)
    await readModel(await write(model, { format: TARGETS[target].formats[0], target, encoding: 'utf-8' }));
  faults.push(...(await editFaults(model)));
  return faults.filter((fault) => typeof fault === 'string');
}

const POSE_PRESERVING: readonly Operation[] = [
  ['weld'],
  ['optimise'],
  ['triangulate'],
  ['splitByMaterial'],
  ['splitToVertices', 500],
  ['merge'],
  ['applyTransforms'],
  ['mergeMaterials'],
];
/** Files round their matrices to four decimals, and a frame that keys move loses that skew. */
const POSE_TOLERANCE = 1e-4;

async function editFaults(model: Model): Promise<string[]> {
  const faults: string[] = [];
  for (const operation of POSE_PRESERVING) {
    const [name] = operation;
    if (name === 'merge' && model.clips.some((clip) => clip.vertexTracks?.length)) continue;
    const edited = (await operate({ model, ids: [] }, operation)).model;
    const check = { tolerance: POSE_TOLERANCE, phases: [0.4], onlyVertices: name === 'triangulate' };
    const found = edited !== model && poseDifference(model, edited, check);
    if (found) faults.push(`after ${name}, ${found}`);
  }
  return faults;
}

const [folder] = process.argv.slice(2);
const tally = { passed: 0, failed: 0, skipped: 0 };
for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((each) => /\.(x|ase)$/i.test(each))) {
  const path = join(folder, name);
  const read = await readModel(readFileSync(path)).catch((error) => {
    if (!(error instanceof ModelError)) throw error;
    console.log(`${path}: skipped: ${error.message}`);
  });
  const faults = read ? await faultsOf(path, read.model).catch((error) => [messageOf(error)]) : [];
  for (const fault of faults) console.log(`${path}: ${fault}`);
  tally[!read ? 'skipped' : faults.length ? 'failed' : 'passed']++;
}
console.log(`corpus: ${tally.passed} passed, ${tally.failed} failed, ${tally.skipped} skipped`);
process.exitCode = tally.failed || !tally.passed ? 1 : 0;
