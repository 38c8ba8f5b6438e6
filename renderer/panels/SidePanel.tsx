import { Tabs } from 'radix-ui';
import type { ReactElement } from 'react';
import { t } from '../../shared/language/translate';
import type { Model } from '../../shared/model/model';
import { SIDE_TABS, type SideTab, showSide, useLayout } from '../state/layout';
import { Inspector } from './inspector/Inspector';
import { EffectSettings } from './look/EffectSettings';
import { LightingSettings } from './look/LightingSettings';
import { SessionOffer, SessionPanel } from './session/SessionPanel';
import { StageSettings } from './stage/StageSettings';

/** The model's details on one tab, and on the others the settings that never change it. */
export function SidePanel({ model }: { readonly model: Model }): ReactElement {
  const side = useLayout((layout) => layout.side);
  return (
    <Tabs.Root className="panel" value={side} onValueChange={(tab) => showSide(tab as SideTab)}>
      <Tabs.List className="tabs" aria-label={t('Side panel')}>
        {Object.entries(SIDE_TABS).map(([id, label]) => (
          <Tabs.Trigger key={id} value={id}>
            {t(label)}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content className="dock-content" value="details" tabIndex={-1}>
        <Inspector model={model} />
      </Tabs.Content>
      <Tabs.Content className="scrolls settings" value="look" tabIndex={-1}>
        <LightingSettings />
        <EffectSettings />
      </Tabs.Content>
      <Tabs.Content className="scrolls settings" value="stage" tabIndex={-1}>
        <SessionPanel />
        <StageSettings />
        <SessionOffer />
      </Tabs.Content>
    </Tabs.Root>
  );
}
