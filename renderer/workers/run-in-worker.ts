import { type Remote, wrap } from 'comlink';
import type { ModelTasks } from './model-worker';

const spawn = (): Worker => new Worker(new URL('./model-worker.ts', import.meta.url), { type: 'module' });

/** Started ahead, so that a task does not wait for its code to load. */
let spare = spawn();

/** Each task has a worker to itself. Ending it is what cancels the task, and gives its memory back. */
export function runInWorker<Result>(signal: AbortSignal, task: (tasks: Remote<ModelTasks>) => Promise<Result>): Promise<Result> {
  signal.throwIfAborted();
  const worker = spare;
  spare = spawn();
  return new Promise<Result>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.addEventListener('error', () => reject(new Error('the work stopped, perhaps for lack of memory.')));
    task(wrap<ModelTasks>(worker)).then(resolve, reject);
  }).finally(() => worker.terminate());
}
