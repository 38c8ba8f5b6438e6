import { readFileSync } from 'node:fs';
import { chromium, type JSHandle } from '@playwright/test';
import { decode } from 'fast-png';
import { TorusKnotGeometry } from 'three';
import { planExport } from '../../shared/export/export-model';
import { readModel } from '../../shared/formats/read';
import { vertexCount } from '../../shared/model/mesh';
import type { Model } from '../../shared/model/model';
import { loadInto } from '../studio/load';
import { modelFrom, shuffled } from '../studio/models';
import type { Take } from '../studio/studio';
import type { TimedStudio } from '../studio/timing';
import { obtainChromium } from '../tools';
import { median, printTable, ratio } from './measure';

const size = [1280, 720] as const;
const [ROUNDS, FRAMES] = [5, 5];
const milliseconds = (value: number): string => `${value.toFixed(1)} ms`;

type Run = () => Promise<number[]>;

/** They take turns, so that the machine's moods fall on all alike. */
async function medians(runs: readonly Run[], rounds = ROUNDS): Promise<number[]> {
  const times: number[][] = runs.map(() => []);
  for (let round = 0; round < rounds; round++) for (const [at, run] of runs.entries()) times[at].push(...(await run()));
  return times.map(median);
}

function ours(studio: JSHandle<TimedStudio>, take: Take): Run {
  return () => studio.evaluate((each, [shown, frames]) => each.time(shown, frames), [take, FRAMES] as const);
}

async function classicBesidePlain(
  studio: JSHandle<TimedStudio>,
  name: string,
  model: Model,
  take: Take,
  texture?: Uint8Array,
): Promise<string[]> {
  const glb = await (await planExport(model, { format: 'glb' }, async () => texture ?? 'missing')).write();
  const scene = await studio.evaluateHandle((each, bytes) => each.plainScene(bytes), glb);
  const runPlain: Run = () => scene.evaluate((run, [shown, frames]) => run(shown, frames), [take, FRAMES] as const);
  const [plain, classic] = await medians([runPlain, ours(studio, take)], ROUNDS * 3);
  return [name, milliseconds(plain), milliseconds(classic), ratio(classic, plain)];
}

async function benchModes(studio: JSHandle<TimedStudio>, take: Take): Promise<void> {
  const looks = await studio.evaluate((each) => each.looks);
  const takes: (readonly [string, Take])[] = [
    ...looks.map(([look, label]) => [label, { look }] as const),
    ['Classic with the projected shadow', { settings: { lights: { projected: true } } }],
    ['Classic with the soft floor shadow', { settings: { lights: { softFloor: true } } }],
  ];
  const times = await medians(takes.map(([, own]) => ours(studio, { ...take, ...own })));
  const rows = takes.map(([name], at) => [name, milliseconds(times[at]), ratio(times[at], times[0])]);
  printTable(`Lighting modes on the moving duck, at ${size.join(' × ')}`, ['Mode', 'Each frame', 'To Classic'], rows);
}

async function benchEffects(studio: JSHandle<TimedStudio>, take: Take): Promise<void> {
  const effects = await studio.evaluate((each) => each.effects);
  const sets = [[], ...effects.map((effect) => [effect]), effects];
  const takes = sets.map((set) => ({ ...take, settings: { effects: Object.fromEntries(set.map(([id]) => [id, true])) } }));
  const times = await medians(
    takes.map((each) => ours(studio, each)),
    2,
  );
  const names = ['None', ...effects.map(([, label]) => label), 'All six'];
  const rows = names.map((name, at) => [name, milliseconds(times[at]), ratio(times[at], times[0])]);
  printTable(`Effects on the moving duck, at ${size.join(' × ')}`, ['Effect', 'Each frame', 'To Classic'], rows);
}

const knot = (around: number): Model => modelFrom(new TorusKnotGeometry(1, 0.25, around * 10 - 1, around - 1));

async function benchSubsurface(studio: JSHandle<TimedStudio>): Promise<void> {
  // Small, so that the vertices count for more than the pixels.
  const take: Take = { look: 'subsurface', size: [320, 180] };
  const rows: string[][] = [];
  let last: { vertices: number; time: number } | undefined;
  for (const model of [50, 71, 100, 141].map(knot)) {
    const results = [];
    for (const each of [model, shuffled(model)]) {
      await studio.evaluate((shown, opened) => shown.open(opened), each);
      const [time] = await medians([ours(studio, take)], 2);
      results.push({ time, data: await studio.evaluate((shown, taken) => shown.shoot(taken).data, take) });
    }
    const [{ time, data }, other] = results;
    const vertices = vertexCount(model.meshes[0]);
    const added = last ? `${(((time - last.time) * 1000) / (vertices - last.vertices)).toFixed(2)} µs` : '';
    const differing = data.filter((value, at) => value !== other.data[at]).length;
    rows.push([vertices.toLocaleString('en'), milliseconds(time), added, milliseconds(other.time), String(differing)]);
    last = { vertices, time };
  }
  printTable(
    'Subsurface as the vertices grow, at 320 × 180',
    ['Vertices', 'Each frame', 'Each added vertex', 'Shuffled', 'Bytes that differ'],
    rows,
  );
}

/** Frame times in Chromium, with WebGL in software so that any machine can compare. */
export async function benchLooks(): Promise<void> {
  const args = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
  const browser = await chromium.launch({ executablePath: await obtainChromium(), args });
  try {
    const module = await loadInto<{ TimedStudio: typeof TimedStudio }>(await browser.newPage(), 'scripts/studio/timing.ts');
    const studio = await module.evaluateHandle((loaded) => new loaded.TimedStudio());
    const { model: duck } = await readModel(readFileSync('resources/samples/duck.x'));
    const png = readFileSync('resources/samples/duck.png');
    const { width, height, data, channels } = decode(png);
    const pixels = new Uint8Array(width * height * 4).map((_, at) =>
      at % 4 < channels ? data[(at >> 2) * channels + (at % 4)] : 255,
    );
    const moving = { size, phase: 0 };
    await studio.evaluate((each, [model, image]) => each.open(model, { 'duck.png': image }), [
      duck,
      { width, height, data: pixels },
    ] as const);
    const rows = [await classicBesidePlain(studio, 'The moving duck', duck, moving, png)];
    await benchModes(studio, moving);
    await benchEffects(studio, moving);
    const dense = knot(100);
    await studio.evaluate((each, model) => each.open(model), dense);
    rows.push(await classicBesidePlain(studio, 'A knot of 100,000 vertices', dense, { size }));
    printTable('Classic beside a plain three.js scene', ['Model', 'three.js', 'Classic', 'Ratio'], rows);
    await benchSubsurface(studio);
  } finally {
    await browser.close();
  }
}
