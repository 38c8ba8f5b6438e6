import type { ReactElement } from 'react';
import { useDocument } from '../state/document';
import { useLanguage } from '../state/language';
import { Guarded } from '../ui/Guarded';
import { Dialogs } from './dialogs/Dialogs';
import { TaskProgress } from './dialogs/TaskProgress';
import { Toasts } from './Toasts';
import { TabStrip } from './top-bar/TabStrip';
import { TopBar } from './top-bar/TopBar';
import { Welcome } from './Welcome';
import { Workspace } from './Workspace';

export function App(): ReactElement {
  const model = useDocument((state) => state.model);
  // Everything below is drawn again when the language changes.
  useLanguage();
  return (
    <>
      <Guarded>
        <TopBar />
        <TabStrip />
      </Guarded>
      <main>
        <Guarded>{model ? <Workspace model={model} /> : <Welcome />}</Guarded>
      </main>
      <Dialogs />
      <TaskProgress />
      <Toasts />
    </>
  );
}
