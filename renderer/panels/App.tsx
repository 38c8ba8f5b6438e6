import type { ReactElement } from 'react';
import { useDialogs } from '../state/dialogs';
import { useDocument } from '../state/document';
import { MappingDialog } from './animation/MappingDialog';
import { ExportDialog } from './ExportDialog';
import { FilePicker } from './FilePicker';
import { FormDialog } from './FormDialog';
import { CaptureDialog } from './look/CaptureDialog';
import { Palette } from './Palette';
import { QuestionDialog } from './QuestionDialog';
import { SessionDialogs } from './session/SessionDialogs';
import { TaskProgress } from './TaskProgress';
import { Toasts } from './Toasts';
import { TopBar } from './TopBar';
import { Welcome } from './Welcome';
import { Workspace } from './Workspace';

export function App(): ReactElement {
  const model = useDocument((state) => state.model);
  const { mapping, form, panel, picker, question } = useDialogs();
  return (
    <>
      <TopBar />
      <main>{model ? <Workspace model={model} /> : <Welcome />}</main>
      {panel === 'export' && model && <ExportDialog model={model} />}
      {panel === 'palette' && <Palette />}
      {model && <CaptureDialog />}
      <SessionDialogs />
      {picker && <FilePicker key={picker.title + picker.start} request={picker} onAnswer={picker.answer} />}
      {form && <FormDialog key={form.title} form={form} onAnswer={form.answer} />}
      {mapping && model && <MappingDialog model={model} request={mapping} onAnswer={mapping.answer} />}
      {question && <QuestionDialog question={question} onAnswer={question.answer} />}
      <TaskProgress />
      <Toasts />
    </>
  );
}
