import { proxy } from 'comlink';
import { type Operation, reportChange } from '../../shared/edit/operations';
import { withShared } from '../../shared/edit/sharing';
import { t } from '../../shared/language/translate';
import type { Id, Model } from '../../shared/model/model';
import { ask } from '../state/dialogs';
import { edit, useDocument } from '../state/document';
import { runTask, showFailure } from '../state/task';
import { toast } from '../state/toasts';
import { rememberSurface } from '../viewport/model/surfaces';
import { runInWorker } from '../workers/run-in-worker';

/** Runs an operation in a worker, as one undo step, and reports what it changed. `label` is marked with `msg`. */
export async function runOperation(label: string, ids: readonly Id[], operation: Operation): Promise<void> {
  const { model } = useDocument.getState();
  if (!model) return;
  const action = t(label);
  const result = await runTask(action, (signal, report) =>
    runInWorker(signal, (tasks) => tasks.operate(model, ids, operation, proxy(report))),
  ).catch((error) => showFailure(t('{{action}} failed', { action }), error));
  if (!result) return;
  if (useDocument.getState().model !== model)
    return toast(t('{{action}} was dropped, since the model changed meanwhile.', { action }));
  const changed = withShared<Model>(result.packed, model);
  for (const [at, surface] of result.surfaces) rememberSurface(changed.meshes[at], surface);
  edit(label, () => changed);
  await reportEdit(t('{{action}}: {{result}}.', { action, result: reportChange(model, changed) }), result.notices);
}

export async function reportEdit(report: string, notices: readonly string[]): Promise<void> {
  if (notices.length) await ask({ title: report, details: notices, answers: [] });
  else toast(report);
}
