import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { t } from '../../../shared/language/translate';
import { closeTab } from '../../actions/files/tabs';
import { isDirty, pathOf, showTab, useDocument, useTabs } from '../../state/document';
import { DirtyMark } from './TopBar';

const MIDDLE_BUTTON = 1;
const reveal = (element: HTMLElement | null): void => void element?.scrollIntoView({ block: 'nearest', inline: 'nearest' });

/** It appears with the second model. */
export function TabStrip(): ReactElement | null {
  const { tabs } = useTabs();
  const shown = useDocument((state) => state.tabId);
  if (tabs.length < 2) return null;
  return (
    <nav className="tab-strip" aria-label={t('Open models')}>
      {tabs.map((tab) => {
        const { tabId: id, file } = tab;
        const name = file?.name ?? '';
        return (
          <div key={id} className="model-tab" ref={id === shown ? reveal : undefined}>
            <button
              type="button"
              aria-current={id === shown}
              title={pathOf(file) ?? name}
              onClick={() => showTab(id)}
              onAuxClick={({ button }) => button === MIDDLE_BUTTON && closeTab(id)}
            >
              <span className="ellipsis">{name}</span>
              {isDirty(tab) && <DirtyMark />}
            </button>
            <button type="button" className="closes" aria-label={t('Close {{name}}', { name })} onClick={() => closeTab(id)}>
              <X size={13} />
            </button>
          </div>
        );
      })}
    </nav>
  );
}
