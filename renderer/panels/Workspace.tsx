import { type ReactElement, useEffect } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import type { Model } from '../../shared/model/model';
import { useDocument } from '../state/document';
import { useLayout } from '../state/layout';
import { Dock, useDockTab } from './dock/Dock';
import { Outliner } from './Outliner';
import { SidePanel } from './SidePanel';
import { ViewportPanel } from './ViewportPanel';

const KEEPS_SIZE = { collapsible: true, groupResizeBehavior: 'preserve-pixel-size' } as const;

const DOCK_HEIGHTS = { closed: 30, timeline: 166, tables: 280 };

export function Workspace({ model }: { readonly model: Model }): ReactElement {
  const shown = useLayout();
  const openCount = useDocument((state) => state.openCount);
  const tab = useDockTab(model);
  const dock = usePanelRef();
  const dockHeight = DOCK_HEIGHTS[tab ? (tab === 'timeline' ? tab : 'tables') : 'closed'];
  useEffect(() => dock.current?.resize(dockHeight), [dock, dockHeight]);
  return (
    <Group orientation="horizontal">
      {shown.outliner && (
        <>
          <Panel id="outliner" defaultSize={240} minSize={160} maxSize="40%" {...KEEPS_SIZE}>
            <Outliner key={openCount} model={model} />
          </Panel>
          <Separator className="divider" aria-label="Outliner width" />
        </>
      )}
      <Panel id="middle" minSize={320}>
        <Group orientation="vertical">
          <Panel id="viewport" minSize={160}>
            <ViewportPanel model={model} />
          </Panel>
          {shown.dock && (
            <>
              <Separator className="divider" aria-label="Lower panel height" />
              <Panel
                id="dock"
                panelRef={dock}
                defaultSize={dockHeight}
                minSize={DOCK_HEIGHTS.closed}
                maxSize="70%"
                groupResizeBehavior="preserve-pixel-size"
              >
                <Dock key={openCount} model={model} />
              </Panel>
            </>
          )}
        </Group>
      </Panel>
      {shown.inspector && (
        <>
          <Separator className="divider" aria-label="Inspector width" />
          <Panel id="inspector" defaultSize={300} minSize={260} maxSize="45%" {...KEEPS_SIZE}>
            <SidePanel model={model} />
          </Panel>
        </>
      )}
    </Group>
  );
}
