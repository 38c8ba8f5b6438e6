import type { ReactElement } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { t } from '../../../shared/language/translate';
import { cancelDialogs, useDialogs } from '../../state/dialogs';
import { useDocument } from '../../state/document';
import { sentenceOf } from '../../state/task';
import { toast } from '../../state/toasts';
import { MappingDialog } from '../animation/MappingDialog';
import { CaptureDialog } from '../look/CaptureDialog';
import { SessionDialogs } from '../session/SessionDialogs';
import { ExportDialog } from './ExportDialog';
import { FilePicker } from './FilePicker';
import { FormDialog } from './FormDialog';
import { Palette } from './Palette';
import { QuestionDialog } from './QuestionDialog';
import { ShortcutSheet } from './ShortcutSheet';

/** A dialog that cannot be drawn would hold off every command, so it is cancelled. */
function giveUp(error: unknown): void {
  toast(t('The dialog has failed. {{reason}}', { reason: sentenceOf(error) }));
  setTimeout(cancelDialogs);
}

export function Dialogs(): ReactElement {
  const model = useDocument((state) => state.model);
  const { mapping, form, panel, picker, question } = useDialogs();
  return (
    <ErrorBoundary fallback={null} onError={giveUp} resetKeys={[mapping, form, panel, picker, question]}>
      {panel === 'export' && model && <ExportDialog model={model} />}
      {panel === 'palette' && <Palette />}
      {panel === 'shortcuts' && <ShortcutSheet />}
      {model && <CaptureDialog />}
      <SessionDialogs />
      {picker && <FilePicker key={picker.title + picker.start} request={picker} onAnswer={picker.answer} />}
      {form && <FormDialog key={form.title} form={form} onAnswer={form.answer} />}
      {mapping && model && <MappingDialog model={model} request={mapping} onAnswer={mapping.answer} />}
      {question && <QuestionDialog question={question} onAnswer={question.answer} />}
    </ErrorBoundary>
  );
}
