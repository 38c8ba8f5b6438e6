// Following the shown model's file as other programs change it.
import { msg, t } from '../../shared/language/translate';
import { host } from '../host';
import { ask } from '../state/dialogs';
import { edit, isDirty, useDocument } from '../state/document';
import { isBusy, sentenceOf } from '../state/task';
import { toast } from '../state/toasts';
import { readSource, sourceAt } from './read';

const WATCH_MILLISECONDS = 700;
/** Reloads in a row share an undo step, so that an exporter's every run is not kept. */
const RELOADING = {};

/** For each tab's file, the stamp that the user has already heard about. */
const settled = new WeakMap<object, string | null>();
let lastSeen: string | null | undefined;

/** What it replaces can be had back with Undo. */
export async function reload(): Promise<void> {
  const { file } = useDocument.getState();
  const read = file?.home && (await readSource(sourceAt(file.home.path)));
  if (!read || file !== useDocument.getState().file) return;
  const { model, notices, stamp } = read;
  edit(t('Reload'), () => model, RELOADING);
  useDocument.setState({ saved: model, notices, file: { ...file, stamp } });
  toast(t('Reloaded {{name}}.', { name: file.name }));
}

async function look(): Promise<void> {
  const { file } = useDocument.getState();
  if (!file?.home || document.hidden) return;
  const [before, stamp] = [lastSeen, await host.modelStamp(file.home.path)];
  lastSeen = stamp;
  // A file that differs between two looks is still being written.
  if (stamp === file.stamp || stamp !== before || stamp === settled.get(file)) return;
  if (isBusy() || file !== useDocument.getState().file) return;
  settled.set(file, stamp);
  const { name } = file;
  if (stamp === null) {
    useDocument.setState({ saved: null });
    return toast(t('{{name}} is no longer on disk. Save it to keep it.', { name }));
  }
  const question = {
    title: t('{{name}} has changed on disk', { name }),
    message: t('You have edits of your own. If you reload it, Undo brings them back.'),
    answers: [msg('Keep my edits'), msg('Reload')],
  };
  if (isDirty(useDocument.getState()) && (await ask(question)) !== 'Reload') return;
  await reload().catch((error) => toast(t('{{name}} could not be reloaded. {{reason}}', { name, reason: sentenceOf(error) })));
}

/** Polling sees a change however the file is replaced, and on network drives too. */
export async function watchShownFile(): Promise<void> {
  // A look that fails is made again a moment later.
  await look().catch(() => undefined);
  setTimeout(watchShownFile, WATCH_MILLISECONDS);
}
