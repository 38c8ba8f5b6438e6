import type { ReactElement } from 'react';
import { useToasts } from '../state/toasts';

export function Toasts(): ReactElement {
  const { messages } = useToasts();
  return (
    <div className="toasts" aria-live="polite">
      {messages.map((message) => (
        <p key={message} className="float">
          {message}
        </p>
      ))}
    </div>
  );
}
