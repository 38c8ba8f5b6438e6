// A worker that is ended from outside raises no event. Its locks are let go, though, and that can be waited for.
import { t } from '../../shared/language/translate';

/** Called in a worker, as it starts. */
export function holdLifeLine(): void {
  const lifeLine = crypto.randomUUID();
  void navigator.locks.request(lifeLine, () => new Promise(() => postMessage({ lifeLine })));
}

/** Aborts when the worker has failed or is gone. */
export function deathOf(worker: Worker): AbortSignal {
  const death = new AbortController();
  const die = (): void => death.abort(new Error(t('the work stopped, perhaps for lack of memory.')));
  worker.addEventListener('error', die);
  worker.addEventListener('message', ({ data }) => data?.lifeLine && navigator.locks.request(data.lifeLine, die));
  return death.signal;
}

/** The work's outcome, or the signal's reason if that comes first. */
export function unlessAborted<Result>(signal: AbortSignal, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
