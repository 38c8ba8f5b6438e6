import { type InputHTMLAttributes, type ReactElement, useRef, useState } from 'react';

interface Props extends Omit<InputHTMLAttributes<HTMLInputElement>, 'value' | 'onChange'> {
  readonly label: string;
  readonly value: string;
  readonly onCommit: (value: string) => void;
  /** Editing ended, with or without a change. */
  readonly onDone?: () => void;
}

/** Hands its value over on Enter or on leaving, so that typing a word is one undo step. Escape gives up. */
export function TextField({ label, value, onCommit, onDone, ...rest }: Props): ReactElement {
  const [draft, setDraft] = useState<string | null>(null);
  const givesUp = useRef(false);
  return (
    <input
      className="field"
      aria-label={label}
      spellCheck={false}
      autoComplete="off"
      value={draft ?? value}
      onChange={(event) => setDraft(event.target.value)}
      onFocus={(event) => event.target.select()}
      onBlur={() => {
        if (draft !== null && draft !== value && !givesUp.current) onCommit(draft);
        givesUp.current = false;
        setDraft(null);
        onDone?.();
      }}
      onKeyDown={(event) => {
        if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
        givesUp.current = event.key === 'Escape';
        event.preventDefault();
        event.currentTarget.blur();
      }}
      {...rest}
    />
  );
}
