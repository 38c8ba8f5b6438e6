// Keeps a recovery file for each tab with unsaved edits, and offers those that others left behind.
import { transfer } from 'comlink';
import { messageOf } from '../../shared/formats/errors';
import { i18n, msg, t } from '../../shared/language/translate';
import type { Model } from '../../shared/model/model';
import type { Recovery } from '../../shared/recovery/contract';
import { host } from '../host';
import { ask } from '../state/dialogs';
import { isDirty, showDocument, useTabs } from '../state/document';
import { runTask, showFailure } from '../state/task';
import { toast } from '../state/toasts';
import { runInWorker } from '../workers/run-in-worker';

const WAIT_MILLISECONDS = 1000;
const RETRY_MILLISECONDS = 10_000;
const PAGE = crypto.randomUUID();

/** What each tab's recovery file holds. */
const kept = new Map<number, Model>();
let queue = Promise.resolve(true);
let isPlanned = false;

async function writeFiles(): Promise<void> {
  const unsaved = useTabs.getState().tabs.filter(isDirty);
  for (const id of kept.keys()) {
    if (unsaved.some(({ openCount }) => openCount === id)) continue;
    await host.removeRecovery(`${PAGE}-${id}`);
    kept.delete(id);
  }
  for (const { openCount, model, file, notices } of unsaved) {
    if (!model || !file || kept.get(openCount) === model) continue;
    const bytes = await runInWorker(new AbortController().signal, (tasks) => tasks.packWork({ model, file, notices }));
    await host.writeRecovery(`${PAGE}-${openCount}`, bytes);
    kept.set(openCount, model);
  }
}

/** Brings the recovery files up to date, and says whether that worked. */
export function keepWork(): Promise<boolean> {
  queue = queue.then((workedBefore) =>
    writeFiles().then(
      () => true,
      (error) => {
        if (workedBefore) toast(t('Unsaved edits could not be backed up: {{reason}}', { reason: messageOf(error) }));
        keepWorkIn(RETRY_MILLISECONDS);
        return false;
      },
    ),
  );
  return queue;
}

/** Further edits do not put it off, so a long drag is kept too. */
function keepWorkIn(milliseconds: number): void {
  if (isPlanned) return;
  isPlanned = true;
  setTimeout(async () => {
    await queue;
    isPlanned = false;
    await keepWork();
  }, milliseconds);
}

export function startKeepingWork(): void {
  // The lock lasts as long as this page, which is how another page knows that its files are in use.
  void navigator.locks.request(PAGE, () => new Promise(() => undefined));
  useTabs.subscribe(({ tabs }) => (kept.size > 0 || tabs.some(isDirty)) && keepWorkIn(WAIT_MILLISECONDS));
}

async function leftBehind(): Promise<Recovery[]> {
  const [all, { held = [] }] = await Promise.all([host.listRecoveries(), navigator.locks.query()]);
  return all.filter(({ id }) => !held.some(({ name }) => id.startsWith(`${name}-`)));
}

async function recover({ id, name }: Recovery): Promise<void> {
  const work = await runTask(t('Recovering {{name}}', { name }), async (signal) => {
    const bytes = await host.readRecovery(id);
    return runInWorker(signal, (tasks) => tasks.unpackWork(transfer(bytes, [bytes.buffer])));
  });
  if (!work) return;
  showDocument({ ...work, saved: null });
  // The old file goes only once the new tab has its own.
  if (await keepWork()) await host.removeRecovery(id);
}

/** Says whether there was anything to offer. Cancelling keeps the files for another time. */
export async function offerRecovery(): Promise<boolean> {
  const found = await leftBehind();
  if (found.length === 0) return false;
  const when = new Intl.DateTimeFormat(i18n.language, { dateStyle: 'medium', timeStyle: 'short' });
  const answer = await ask({
    title: t('Recover unsaved edits?'),
    message: t('Ahiru was closed before these were saved. Recovering opens them, and changes no file until you save.'),
    list: found.map(({ name, time }) => [name, when.format(time)]),
    answers: [msg('Recover'), msg('Discard edits')],
  });
  for (const each of answer ? found : []) {
    if (answer === 'Discard edits') await host.removeRecovery(each.id);
    else await recover(each).catch((error) => showFailure(t('{{name}} could not be recovered', { name: each.name }), error));
  }
  return true;
}
