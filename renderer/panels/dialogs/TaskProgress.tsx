import type { ReactElement } from 'react';
import { t } from '../../../shared/language/translate';
import { useDialogs } from '../../state/dialogs';
import { useTask } from '../../state/task';

/** It blocks the window at once, and fades in only if the work takes a moment. */
export function TaskProgress(): ReactElement | null {
  const { task } = useTask();
  const waits = useDialogs((dialogs) => dialogs.waits);
  if (!task && waits) return <div className="scrim task" />;
  return (
    task && (
      <div className="scrim task">
        <div className="modal" role="status">
          <h2>{task.label}</h2>
          <progress aria-label={task.label} value={task.progress} />
          <div className="actions">
            <button
              type="button"
              className="button"
              ref={(button) => button?.focus()}
              onClick={task.cancel}
              onKeyDown={({ key }) => key === 'Escape' && task.cancel()}
            >
              {t('Cancel')}
            </button>
          </div>
        </div>
      </div>
    )
  );
}
