import { create } from 'zustand';
import { messageOf } from '../../shared/formats/errors';
import { ask, isDialogOpen } from './dialogs';

interface Task {
  readonly label: string;
  /** From 0 to 1, where that is known. */
  readonly progress?: number;
  readonly cancel: () => void;
}

export const useTask = create<{ readonly task: Task | null }>(() => ({ task: null }));

export function isBusy(): boolean {
  return isDialogOpen() || useTask.getState().task !== null;
}

let turns: Promise<unknown> = Promise.resolve();

/** For what comes from outside: it waits until no dialog or task could be about another model. */
export function inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = turns.then(async () => {
    while (isBusy()) await new Promise((resolve) => setTimeout(resolve, 100));
    return work();
  });
  turns = result.catch(() => undefined);
  return result;
}

/** Shows long work with a progress bar and Cancel. Gives nothing if it was cancelled. */
export async function runTask<Result>(
  label: string,
  work: (signal: AbortSignal, report: (progress: number) => void) => Promise<Result>,
): Promise<Result | undefined> {
  useTask.getState().task?.cancel();
  const controller = new AbortController();
  const { signal } = controller;
  const cancel = (): void => controller.abort();
  const isCurrent = (): boolean => useTask.getState().task?.cancel === cancel;
  const cancelled = new Promise<undefined>((resolve) => signal.addEventListener('abort', () => resolve(undefined)));
  useTask.setState({ task: { label, cancel } });
  try {
    return await Promise.race([
      cancelled,
      work(signal, (progress) => isCurrent() && useTask.setState({ task: { label, progress, cancel } })),
    ]);
  } finally {
    if (isCurrent()) useTask.setState({ task: null });
  }
}

/** Errors are written to follow a file's name, so this starts them as a sentence. */
export function sentenceOf(error: unknown): string {
  return messageOf(error).replace(/^./, (first) => first.toUpperCase());
}

export async function showFailure(title: string, error: unknown): Promise<undefined> {
  await ask({ title, message: sentenceOf(error), answers: [] });
  return undefined;
}
