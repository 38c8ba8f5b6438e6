import { create } from 'zustand';
import type { Model } from '../../shared/model/model';
import type { DocumentFile, Work } from '../../shared/recovery/recovery';

interface Step {
  /** The edit between this model and its neighbour towards the present. */
  readonly label: string;
  readonly model: Model;
}

export interface DocumentState {
  readonly model: Model | null;
  readonly file: DocumentFile | null;
  /** Stands for the tab: it stays through edits, saves and reloads. */
  readonly tabId: number;
  readonly notices: readonly string[];
  readonly past: readonly Step[];
  readonly future: readonly Step[];
  /** The model as it is on disk. Comparing by identity stays right through undo and redo. */
  readonly saved: Model | null;
  /** Its file is no longer on disk. */
  readonly isGone: boolean;
  readonly gesture: unknown;
}

const CLOSED = {
  tabId: 0,
  model: null,
  file: null,
  notices: [],
  past: [],
  future: [],
  saved: null,
  isGone: false,
  gesture: undefined,
};

/** The model that is shown. */
export const useDocument = create<DocumentState>(() => CLOSED);

/** Every open model, that one too. */
export const useTabs = create<{ readonly tabs: readonly DocumentState[] }>(() => ({ tabs: [] }));

useDocument.subscribe((shown) =>
  useTabs.setState(({ tabs }) => ({ tabs: tabs.map((tab) => (tab.tabId === shown.tabId ? shown : tab)) })),
);

let lastId = 0;

export function isDirty({ model, saved, isGone }: DocumentState): boolean {
  return model !== saved || isGone;
}

/** The file that stands for a model, if one does. */
export function pathOf(file: DocumentFile | null): string | null {
  return file?.home?.path ?? file?.sourcePath ?? null;
}

export function tabOf(id: number): DocumentState | undefined {
  return useTabs.getState().tabs.find(({ tabId }) => tabId === id);
}

export function tabHolding(path: string): DocumentState | undefined {
  return useTabs.getState().tabs.find(({ file }) => pathOf(file) === path);
}

/** Opens a tab, at the end or in the place of the one shown, and returns its id. */
export function showDocument(opened: Work & { readonly saved?: null }, replaces = false): number {
  const tab = { ...CLOSED, saved: opened.model, ...opened, tabId: ++lastId };
  const shown = useDocument.getState();
  useTabs.setState(({ tabs }) => ({ tabs: replaces && shown.model ? tabs.with(tabs.indexOf(shown), tab) : [...tabs, tab] }));
  useDocument.setState(tab, true);
  return tab.tabId;
}

export function showTab(id: number): void {
  const tab = tabOf(id);
  if (tab) useDocument.setState(tab, true);
}

/** Closes a tab, whatever it holds. */
export function removeTab(id: number): void {
  const { tabs } = useTabs.getState();
  const at = tabs.findIndex(({ tabId }) => tabId === id);
  if (at < 0) return;
  useTabs.setState({ tabs: tabs.toSpliced(at, 1) });
  if (useDocument.getState().tabId === id) useDocument.setState(tabs[at + 1] ?? tabs[at - 1] ?? CLOSED, true);
}

/** Makes one undo step. Edits that pass the same `gesture`, as the moments of a drag do, share a step. */
export function edit(label: string, change: (model: Model) => Model, gesture?: unknown): void {
  const { model, past, gesture: last } = useDocument.getState();
  const changed = model && change(model);
  if (!model || changed === model) return;
  const continues = gesture !== undefined && gesture === last;
  useDocument.setState({ model: changed, past: continues ? past : [...past, { label, model }], future: [], gesture });
}

function travel(from: 'past' | 'future', to: 'past' | 'future'): void {
  const state = useDocument.getState();
  const step = state[from].at(-1);
  if (!step || !state.model) return;
  useDocument.setState({
    model: step.model,
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], { label: step.label, model: state.model }],
    gesture: undefined,
  });
}

export const undo = (): void => travel('past', 'future');
export const redo = (): void => travel('future', 'past');

/** Another tab may be shown by the time that a save is done. */
export function markSaved(id: number, saved: Model, file: DocumentFile): void {
  const change = { saved, file, isGone: false, gesture: undefined };
  if (useDocument.getState().tabId === id) useDocument.setState(change);
  else useTabs.setState(({ tabs }) => ({ tabs: tabs.map((tab) => (tab.tabId === id ? { ...tab, ...change } : tab)) }));
}
