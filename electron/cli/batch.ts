import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { parse } from 'node:path';
import { Worker } from 'node:worker_threads';
import { counted, messageOf } from '../../shared/formats/errors';
import { identityOf } from '../host/files';
import { planBatch } from './batch-plan';
import type { Job, Outcome } from './convert-file';
import { fail, report, tell } from './output';

const BAR_WIDTH = 30;
/** Built beside this file. */
const WORKER_FILE = 'batch-worker.cjs';

export async function convertAll(
  paths: readonly string[],
  outDir: string,
  settings: Omit<Job, 'input' | 'output'>,
): Promise<void> {
  const pairs = await planBatch(paths, outDir, settings.options.format);
  if (pairs.length === 0) return fail(paths.join(', '), 'there are no models in it.');
  const inputs = new Set(await Promise.all(pairs.map(({ input }) => identityOf(input))));
  const started = performance.now();
  const tally = { converted: 0, failed: 0 };
  const showProgress = (visible: boolean): void => {
    const done = tally.converted + tally.failed;
    const bar = `[${'#'.repeat((done / pairs.length) * BAR_WIDTH).padEnd(BAR_WIDTH, '-')}] ${done}/${pairs.length}`;
    if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${visible ? bar : ''}`);
  };

  const waiting = pairs.toReversed();
  const work = async (): Promise<void> => {
    let worker: Worker | undefined;
    const inWorker = async (job: Job): Promise<Outcome> => {
      worker ??= new Worker(new URL(WORKER_FILE, import.meta.url));
      worker.postMessage(job);
      try {
        return (await once(worker, 'message'))[0];
      } catch (error) {
        // It ran out of memory, say. The next file gets a new one.
        worker = undefined;
        return { notices: [], failure: { file: job.input, reason: messageOf(error) } };
      }
    };
    for (let pair = waiting.pop(); pair; pair = waiting.pop()) {
      const { input, output } = pair;
      const identity = await identityOf(output);
      const isInput = identity !== undefined && inputs.has(identity);
      const outcome = isInput
        ? { notices: [], failure: { file: output, reason: 'it is one of the inputs, and is never replaced.' } }
        : await inWorker({ ...settings, ...pair });
      tally[outcome.failure ? 'failed' : 'converted']++;
      showProgress(false);
      if (!outcome.failure && parse(input).name !== parse(output).name)
        tell(input, `another input has its name, so it is written as ${output}.`);
      report(input, outcome);
      showProgress(true);
    }
    await worker?.terminate();
  };
  showProgress(true);
  await Promise.all(Array.from({ length: Math.min(availableParallelism(), pairs.length) }, work));
  showProgress(false);
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  process.stdout.write(
    `Converted ${counted(tally.converted, 'file')}${tally.failed ? `; ${tally.failed} failed` : ''}, in ${seconds} s.\n`,
  );
}
