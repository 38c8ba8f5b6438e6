import { Tabs } from 'radix-ui';
import type { ReactElement } from 'react';
import type { Model } from '../../../shared/model/model';
import { DOCK_TABS, type DockTab, showDock, useLayout } from '../../state/layout';
import { optionsOf } from '../../ui/labels';
import { Timeline } from '../Timeline';
import { DataTables } from './DataTables';
import { Doctor } from './Doctor';
import { FileTree } from './FileTree';
import { UvView } from './UvView';

const CONTENTS: Readonly<Record<DockTab, (props: { readonly model: Model }) => ReactElement>> = {
  timeline: Timeline,
  data: DataTables,
  uv: UvView,
  file: FileTree,
  doctor: Doctor,
};

/** The tab that is shown. The timeline stands for none in a model without clips. */
export function useDockTab(model: Model): DockTab | undefined {
  const tab = useLayout((layout) => layout.tab);
  return tab === 'timeline' && model.clips.length === 0 ? undefined : tab;
}

export function Dock({ model }: { readonly model: Model }): ReactElement {
  const tab = useDockTab(model);
  const Content = tab && CONTENTS[tab];
  return (
    <Tabs.Root className="panel" value={tab ?? ''} activationMode="manual">
      <Tabs.List className="tabs" aria-label="Lower panel">
        {optionsOf(DOCK_TABS)
          .filter(([id]) => id !== 'timeline' || model.clips.length > 0)
          .map(([id, label]) => (
            <Tabs.Trigger key={id} value={id} onClick={() => showDock(id === tab ? 'timeline' : id)}>
              {label}
            </Tabs.Trigger>
          ))}
      </Tabs.List>
      {Content && (
        <Tabs.Content className="dock-content" value={tab} tabIndex={-1}>
          <Content model={model} />
        </Tabs.Content>
      )}
    </Tabs.Root>
  );
}
