import { msg, t } from '../../shared/language/translate';
import { ask } from '../state/dialogs';
import { isDirty, removeTab, showTab, useDocument, useTabs } from '../state/document';
import { keepWork } from './recovery';
import { save } from './save';

/** Shows a tab that has unsaved edits, asks about them, and says whether it may go. */
async function mayDiscard(id: number): Promise<boolean> {
  const tab = useTabs.getState().tabs.find(({ openCount }) => openCount === id);
  if (!tab?.file || !isDirty(tab)) return true;
  showTab(id);
  const answer = await ask({
    title: t('Save your edits to {{name}}?', { name: tab.file.name }),
    message: t('They will be lost otherwise.'),
    answers: [msg('Save'), msg('Discard edits')],
  });
  return answer === 'Save' ? (await save()) && mayDiscard(id) : answer !== null;
}

export async function closeTab(id = useDocument.getState().openCount): Promise<void> {
  if (await mayDiscard(id)) removeTab(id);
}

/** Says whether they were closed. Cancelling at any of them leaves all open. */
export async function closeAllTabs(): Promise<boolean> {
  const ids = useTabs.getState().tabs.map(({ openCount }) => openCount);
  for (const id of ids) if (!(await mayDiscard(id))) return false;
  // The shown one goes last, so that no other is drawn on the way.
  const shown = useDocument.getState().openCount;
  for (const id of [...ids.filter((each) => each !== shown), shown]) removeTab(id);
  await keepWork();
  return true;
}

export function stepTabs(step: 1 | -1): void {
  const { tabs } = useTabs.getState();
  showTab(tabs[(tabs.indexOf(useDocument.getState()) + step + tabs.length) % tabs.length].openCount);
}
