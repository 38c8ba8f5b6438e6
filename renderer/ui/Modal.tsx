import { Dialog } from 'radix-ui';
import { Children, type ReactElement, type ReactNode } from 'react';
import { t } from '../../shared/language/translate';

interface Props {
  readonly title: string;
  readonly className?: string;
  readonly onClose: () => void;
  readonly children: ReactNode;
}

export function Modal({ title, className = '', onClose, children }: Props): ReactElement {
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="scrim">
          <Dialog.Content
            className={`modal ${className}`}
            aria-describedby={undefined}
            onEscapeKeyDown={(event) => {
              // The same key would otherwise go on to clear the selection.
              event.stopPropagation();
              if (event.isComposing) event.preventDefault();
            }}
          >
            <Dialog.Title>{title}</Dialog.Title>
            {children}
          </Dialog.Content>
        </Dialog.Overlay>
      </Dialog.Portal>
    </Dialog.Root>
  );
}

interface ActionsProps {
  readonly children?: ReactNode;
  readonly remark?: string;
  readonly onCancel: () => void;
}

/** A dialog's buttons, the suggested one first. Cancel is added, or Close if there are none. */
export function Actions({ children, remark, onCancel }: ActionsProps): ReactElement {
  return (
    <div className="actions">
      {children}
      <button type="button" className="button" onClick={onCancel}>
        {Children.count(children) ? t('Cancel') : t('Close')}
      </button>
      {remark && <span className="muted">{remark}</span>}
    </div>
  );
}
