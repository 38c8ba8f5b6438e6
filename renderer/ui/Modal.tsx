import { Dialog } from 'radix-ui';
import type { ReactElement, ReactNode } from 'react';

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
