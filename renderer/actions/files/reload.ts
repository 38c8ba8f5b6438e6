// Following the shown model's file as other programs change it.
import { msg, t } from '../../../shared/language/translate';
import { host } from '../../host';
import { ask } from '../../state/dialogs';
import { edit, useDocument } from '../../state/document';
import { isBusy, sentenceOf } from '../../state/task';
import { toast } from '../../state/toasts';
import { readSource, sourceAt } from './read';

const WATCH_MILLISECONDS = 700;
/** Reloads in a row share an undo step, so that an exporter's every run is not kept. */
const RELOADING = {};

/** For each tab's file, the stamp that was last acted on. */
const settled = new WeakMap<object, string | null>();
let lastSeen: string | null | undefined;

/** What it replaces can be had back with Undo. */
export async function reload(): Promise<void> {
  const { file, model: replaced } = useDocument.getState();
  const read = file?.home && (await readSource(sourceAt(file.home.path)));
  if (!read) return;
  const now = useDocument.getState();
  // A field that was being typed in, or a drag, has made an edit meanwhile. The next look asks about that.
  if (now.file !== file || now.model !== replaced) return void settled.delete(file);
  const { model, notices, stamp } = read;
  edit(t('Reload'), () => model, RELOADING);
  useDocument.setState({ saved: model, isGone: false, notices, file: { ...file, stamp } });
  toast(t('Reloaded {{name}}.', { name: file.name }));
}

async function look(): Promise<void> {
  const { file } = useDocument.getState();
  if (!file?.home || document.hidden) return;
  const [before, stamp] = [lastSeen, await host.modelStamp(file.home.path)];
  lastSeen = stamp;
  // A file that differs between two looks is still being written.
  if (stamp !== before || stamp === (settled.has(file) ? settled.get(file) : file.stamp)) return;
  const { file: shown, model, saved } = useDocument.getState();
  if (isBusy() || shown !== file) return;
  settled.set(file, stamp);
  useDocument.setState({ isGone: stamp === null });
  const { name } = file;
  if (stamp === null) return toast(t('{{name}} is no longer on disk. Save it to keep it.', { name }));
  if (stamp === file.stamp) return;
  const question = {
    title: t('{{name}} has changed on disk', { name }),
    message: t('You have edits of your own. If you reload it, Undo brings them back.'),
    answers: [msg('Keep my edits'), msg('Reload')],
  };
  if (model !== saved && (await ask(question)) !== 'Reload') return;
  await reload().catch((error) => toast(t('{{name}} could not be reloaded. {{reason}}', { name, reason: sentenceOf(error) })));
}

/** Polling sees a change however the file is replaced, and on network drives too. */
export async function watchShownFile(): Promise<void> {
  // A look that fails is made again a moment later.
  await look().catch(() => undefined);
  setTimeout(watchShownFile, WATCH_MILLISECONDS);
}
