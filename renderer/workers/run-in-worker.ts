import { type Remote, wrap } from 'comlink';
import { useLanguage } from '../state/language';
import { deathOf, unlessAborted } from './life-line';
import type { ModelTasks } from './model-worker';

function spawn(): { readonly worker: Worker; readonly death: AbortSignal } {
  const worker = new Worker(new URL('./model-worker.ts', import.meta.url), { type: 'module' });
  return { worker, death: deathOf(worker) };
}

/** Started ahead, so that a task does not wait for its code to load. */
let spare = spawn();

/** Each task has a worker to itself. Ending it is what cancels the task, and gives its memory back. */
export function runInWorker<Result>(signal: AbortSignal, task: (tasks: Remote<ModelTasks>) => Promise<Result>): Promise<Result> {
  signal.throwIfAborted();
  const { worker, death } = spare.death.aborted ? spawn() : spare;
  spare = spawn();
  const tasks = wrap<ModelTasks>(worker);
  const work = tasks.setLanguage(useLanguage.getState().language).then(() => task(tasks));
  return unlessAborted(death, unlessAborted(signal, work)).finally(() => worker.terminate());
}
