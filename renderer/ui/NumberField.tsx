import type { ReactElement } from 'react';
import { t } from '../../shared/language/translate';
import { toast } from '../state/toasts';
import { formatNumber, parseNumber } from './parse-number';
import { TextField } from './TextField';

interface Props {
  readonly label: string;
  readonly value: number;
  readonly min?: number;
  readonly max?: number;
  readonly onCommit: (value: number) => void;
}

export function NumberField({ label, value, min = -1e30, max = 1e30, onCommit }: Props): ReactElement {
  const commit = (text: string): void => {
    const parsed = parseNumber(text);
    if (parsed === undefined) toast(t('{{label}}: "{{text}}" is not a number.', { label, text }));
    else onCommit(Math.min(max, Math.max(min, parsed)));
  };
  return <TextField className="field number" inputMode="decimal" label={label} value={formatNumber(value)} onCommit={commit} />;
}
