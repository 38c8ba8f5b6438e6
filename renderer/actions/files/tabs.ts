import { msg, t } from '../../../shared/language/translate';
import { mayEndSession } from '../../stage/together/hosting';
import { ask } from '../../state/dialogs';
import { isDirty, removeTab, showTab, tabOf, useDocument, useTabs } from '../../state/document';
import { useSession } from '../../state/session';
import { keepWork } from './recovery';
import { save } from './save';

/** Shows a tab that has unsaved edits, asks about them, and says whether it may go. */
async function mayDiscard(id: number): Promise<boolean> {
  const tab = tabOf(id);
  if (!tab?.file || !isDirty(tab)) return true;
  showTab(id);
  const answer = await ask({
    title: t('Save your edits to {{name}}?', { name: tab.file.name }),
    message: t('They will be lost otherwise.'),
    answers: [msg('Save'), msg('Discard edits')],
  });
  return answer === 'Save' ? (await save()) && mayDiscard(id) : answer !== null;
}

async function mayClose(id: number): Promise<boolean> {
  return (useSession.getState().shared?.tab !== id || (await mayEndSession())) && mayDiscard(id);
}

export async function closeTab(id = useDocument.getState().tabId): Promise<void> {
  if (await mayClose(id)) removeTab(id);
}

/** Says whether they were closed. Cancelling at any of them leaves all open. */
export async function closeAllTabs(): Promise<boolean> {
  const ids = useTabs.getState().tabs.map(({ tabId }) => tabId);
  for (const id of ids) if (!(await mayClose(id))) return false;
  // The shown one goes last, so that no other is drawn on the way.
  const shown = useDocument.getState().tabId;
  for (const id of [...ids.filter((each) => each !== shown), shown]) removeTab(id);
  await keepWork();
  return true;
}

export function stepTabs(step: 1 | -1): void {
  const { tabs } = useTabs.getState();
  showTab(tabs[(tabs.indexOf(useDocument.getState()) + step + tabs.length) % tabs.length].tabId);
}
