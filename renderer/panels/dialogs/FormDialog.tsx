import { type FormEvent, type ReactElement, useState } from 'react';
import { t } from '../../../shared/language/translate';
import type { Form } from '../../state/dialogs';
import { Actions, Modal } from '../../ui/Modal';
import { Row } from '../../ui/Section';

interface Props {
  readonly form: Form;
  readonly onAnswer: (values: readonly string[] | null) => void;
}

export function FormDialog({ form: { title, hint, fields, problemWith }, onAnswer }: Props): ReactElement {
  const [values, setValues] = useState(fields.map(({ value }) => value));
  const problem = problemWith?.(values);
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (!problem) onAnswer(values);
  };
  return (
    <Modal title={title} onClose={() => onAnswer(null)}>
      <form className="form" onSubmit={submit}>
        {fields.map(({ label, multiline }, at) => {
          const Field = multiline ? 'textarea' : 'input';
          return (
            <Row key={label} label={label}>
              <Field
                className="field"
                aria-label={label}
                spellCheck={false}
                autoComplete="off"
                value={values[at]}
                onChange={(event) => setValues(values.with(at, event.target.value))}
              />
            </Row>
          );
        })}
        {problem ? <p role="alert">{problem}</p> : <p className="muted">{hint}</p>}
        <Actions onCancel={() => onAnswer(null)}>
          <button type="submit" className="button primary" disabled={!!problem}>
            {t('Apply')}
          </button>
        </Actions>
      </form>
    </Modal>
  );
}
