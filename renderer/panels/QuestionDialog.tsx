import type { ReactElement } from 'react';
import { t } from '../../shared/language/translate';
import type { Question } from '../state/dialogs';
import { Modal } from '../ui/Modal';
import { Notes } from '../ui/Section';

interface Props {
  readonly question: Question;
  readonly onAnswer: (answer: string | null) => void;
}

export function QuestionDialog({ question: { title, message, details, text, answers }, onAnswer }: Props): ReactElement {
  return (
    <Modal title={title} onClose={() => onAnswer(null)}>
      {message && <p>{message.toWellFormed()}</p>}
      {text && (
        <textarea
          className="field"
          aria-label={t('Text to copy')}
          readOnly
          value={text}
          onFocus={(event) => event.target.select()}
        />
      )}
      {details && <Notes notes={details} />}
      <div className="actions">
        {answers.map((answer, at) => (
          <button type="button" key={answer} className={`button ${at === 0 ? 'primary' : ''}`} onClick={() => onAnswer(answer)}>
            {t(answer)}
          </button>
        ))}
        <button type="button" className="button" onClick={() => onAnswer(null)}>
          {answers.length ? t('Cancel') : t('Close')}
        </button>
      </div>
    </Modal>
  );
}
