// A look, effect or scene declares its parameters once. Its controls and saved values follow from that.
import { changeOptions, useOptions } from './options';

interface Labelled {
  /** Marked with `msg`, as are a choice's options. */
  readonly label: string;
}

export type Parameter = Labelled &
  (
    | { readonly kind: 'number'; readonly initial: number; readonly min: number; readonly max: number; readonly step?: number }
    | { readonly kind: 'switch'; readonly initial: boolean }
    | { readonly kind: 'choice'; readonly initial: string; readonly options: Readonly<Record<string, string>> }
    /** A colour is like `#ffcc00`, and an image is a path, or empty for none. */
    | { readonly kind: 'colour' | 'text' | 'image'; readonly initial: string }
  );

export type ParameterSet = Readonly<Record<string, Parameter>>;

export interface Adjustable<Set extends ParameterSet = ParameterSet> extends Labelled {
  /** Values are saved under it, so it is unique, like `effect.glare`, and never changes. */
  readonly id: string;
  readonly parameters: Set;
}

type ValueOf<One> = One extends { kind: 'number' }
  ? number
  : One extends { kind: 'switch' }
    ? boolean
    : One extends { options: infer Options }
      ? keyof Options & string
      : string;

export type Values<Set extends ParameterSet> = { readonly [Name in keyof Set]: ValueOf<Set[Name]> };

function fitted(parameter: Parameter, saved: unknown): unknown {
  if (typeof saved !== typeof parameter.initial) return parameter.initial;
  if (parameter.kind === 'number') return Math.min(parameter.max, Math.max(parameter.min, saved as number));
  if (parameter.kind === 'choice' && !Object.hasOwn(parameter.options, saved as string)) return parameter.initial;
  if (parameter.kind === 'colour' && !/^#[\da-f]{6}$/i.test(saved as string)) return parameter.initial;
  return saved;
}

const known = new WeakMap<Adjustable, { saved: unknown; values: unknown }>();

/** The same object until one of the values changes, so it can be asked for on every frame. */
export function valuesOf<Set extends ParameterSet>(owner: Adjustable<Set>): Values<Set> {
  const saved = useOptions.getState().settings[owner.id];
  let entry = known.get(owner);
  if (!entry || entry.saved !== saved) {
    const values = Object.entries(owner.parameters).map(([name, parameter]) => [name, fitted(parameter, saved?.[name])]);
    entry = { saved, values: Object.fromEntries(values) };
    known.set(owner, entry);
  }
  return entry.values as Values<Set>;
}

export function useValues<Set extends ParameterSet>(owner: Adjustable<Set>): Values<Set> {
  return useOptions(() => valuesOf(owner));
}

export function changeValues<Set extends ParameterSet>({ id }: Adjustable<Set>, change: Partial<Values<Set>>): void {
  changeOptions({ settings: { [id]: { ...useOptions.getState().settings[id], ...change } } });
}

export function resetValues({ id }: Adjustable): void {
  changeOptions({ settings: { [id]: {} } });
}
