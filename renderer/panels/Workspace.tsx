import type { ReactElement } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { Model } from '../../shared/model/model';
import { useDocument } from '../state/document';
import { useLayout } from '../state/layout';
import { Inspector } from './inspector/Inspector';
import { Outliner } from './Outliner';
import { Timeline } from './Timeline';
import { ViewportPanel } from './ViewportPanel';

const KEEPS_SIZE = { collapsible: true, groupResizeBehavior: 'preserve-pixel-size' } as const;

export function Workspace({ model }: { readonly model: Model }): ReactElement {
  const shown = useLayout();
  const openCount = useDocument((state) => state.openCount);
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
          {shown.timeline && model.clips.length > 0 && (
            <>
              <Separator className="divider" aria-label="Timeline height" />
              <Panel id="timeline" defaultSize={136} minSize={136} maxSize="60%" {...KEEPS_SIZE}>
                <Timeline model={model} />
              </Panel>
            </>
          )}
        </Group>
      </Panel>
      {shown.inspector && (
        <>
          <Separator className="divider" aria-label="Inspector width" />
          <Panel id="inspector" defaultSize={300} minSize={260} maxSize="45%" {...KEEPS_SIZE}>
            <Inspector model={model} />
          </Panel>
        </>
      )}
    </Group>
  );
}
