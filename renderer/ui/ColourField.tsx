import { type ReactElement, useRef } from 'react';
import { t } from '../../shared/language/translate';
import { mapVector, type Vector } from '../../shared/model/matrix';
import { toast } from '../state/toasts';
import { TextField } from './TextField';

export function hexOf(colour: Vector): string {
  return `#${colour
    .map((value) =>
      Math.round(Math.min(1, Math.max(0, value)) * 255)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('')}`;
}

export function colourOf(text: string): Vector | undefined {
  const digits = /^#?([\da-f]{6}|[\da-f]{3})$/i.exec(text.normalize('NFKC').trim())?.[1];
  const hex = digits?.length === 3 ? digits.replace(/./g, '$&$&') : digits;
  return hex === undefined
    ? undefined
    : mapVector([0, 0, 0], (_, at) => Number((Number.parseInt(hex.slice(at * 2, at * 2 + 2), 16) / 255).toFixed(6)));
}

interface Props {
  readonly label: string;
  readonly value: Vector;
  /** `gesture` is the same throughout one use of the picker. */
  readonly onChange: (value: Vector, gesture?: unknown) => void;
}

export function ColourField({ label, value, onChange }: Props): ReactElement {
  const gesture = useRef({});
  const change = (text: string, during?: unknown): void => {
    const colour = colourOf(text);
    if (colour) onChange(colour, during);
    else toast(t('{{label}}: "{{text}}" is not a colour like #ffcc00.', { label, text }));
  };
  const startGesture = (): void => {
    gesture.current = {};
  };
  return (
    <span className="colour-field">
      <input
        type="color"
        aria-label={t('{{label}} picker', { label })}
        value={hexOf(value)}
        onClick={startGesture}
        onChange={(event) => change(event.target.value, gesture.current)}
      />
      <TextField label={label} value={hexOf(value)} onCommit={change} />
    </span>
  );
}
