import type { ReactElement } from 'react';

interface Props<Value> {
  readonly label: string;
  readonly value: Value;
  readonly options: readonly (readonly [value: Value, label: string])[];
  readonly disabled?: boolean;
  readonly onChange: (value: Value) => void;
}

export function Select<Value>({ label, value, options, disabled, onChange }: Props<Value>): ReactElement {
  return (
    <select
      className="field"
      aria-label={label}
      title={label}
      disabled={disabled}
      value={String(value)}
      onChange={(event) => onChange(options[event.target.selectedIndex][0])}
    >
      {options.map(([each, text]) => (
        <option key={String(each)} value={String(each)}>
          {text}
        </option>
      ))}
    </select>
  );
}
