// Keeps a recovery file for each tab with unsaved edits, and offers those that others left behind.
import { transfer } from 'comlink';
import { messageOf } from '../../../shared/formats/errors';
import { i18n, msg, t } from '../../../shared/language/translate';
import type { Recovery } from '../../../shared/recovery/contract';
import { host } from '../../host';
import { ask } from '../../state/dialogs';
import { type DocumentState, isDirty, showDocument, tabOf, useTabs } from '../../state/document';
import { runTask, showFailure } from '../../state/task';
import { toast } from '../../state/toasts';
import { runInWorker } from '../../workers/run-in-worker';

const WAIT_MILLISECONDS = 1000;
const RETRY_MILLISECONDS = 10_000;
const PAGE = crypto.randomUUID();

/** Each tab as its recovery file holds it. */
const kept = new Map<number, DocumentState>();
let queue = Promise.resolve(true);
let isPlanned = false;

function unsavedTab(id: number): DocumentState | undefined {
  const tab = tabOf(id);
  return tab && isDirty(tab) ? tab : undefined;
}

async function updateFile(id: number): Promise<void> {
  const [tab, old] = [unsavedTab(id), kept.get(id)];
  if (tab?.model === old?.model && tab?.file === old?.file) return;
  if (tab?.model && tab.file) {
    const work = { model: tab.model, file: tab.file, notices: tab.notices };
    await host.writeRecovery(`${PAGE}-${id}`, await runInWorker(new AbortController().signal, (tasks) => tasks.packWork(work)));
    kept.set(id, tab);
  } else {
    await host.removeRecovery(`${PAGE}-${id}`);
    kept.delete(id);
  }
}

/** One that fails, as a huge model's may, does not keep the others from their turn. */
async function writeFiles(): Promise<void> {
  const failures: unknown[] = [];
  for (const id of new Set([...kept.keys(), ...useTabs.getState().tabs.map(({ tabId }) => tabId)]))
    await updateFile(id).catch((error) => failures.push(error));
  if (failures.length) throw failures[0];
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
  useTabs.subscribe(({ tabs }, before) => {
    // A file that is no longer needed goes at once, since the page may be closed next.
    if (before.tabs.some((tab) => isDirty(tab) && !unsavedTab(tab.tabId))) void keepWork();
    if (tabs.some(isDirty)) keepWorkIn(WAIT_MILLISECONDS);
  });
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
