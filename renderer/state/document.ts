import { create } from 'zustand';
import type { ExportFormat } from '../../shared/export/options';
import type { Model } from '../../shared/model/model';

interface Step {
  /** The edit between this model and its neighbour towards the present. */
  readonly label: string;
  readonly model: Model;
}

export interface DocumentFile {
  readonly name: string;
  /** Where Save writes, and in what format. Null until an untitled model is saved. */
  readonly home: { readonly path: string; readonly format: ExportFormat } | null;
  /** The file that it was read from, if that is on disk. */
  readonly sourcePath: string | null;
}

export interface DocumentState {
  readonly model: Model | null;
  readonly file: DocumentFile | null;
  /** Changes when another model is opened, and not when this one is edited. */
  readonly openCount: number;
  readonly notices: readonly string[];
  readonly past: readonly Step[];
  readonly future: readonly Step[];
  /** The model as it is on disk. Comparing by identity stays right through undo and redo. */
  readonly saved: Model | null;
  readonly gesture: unknown;
}

const CLOSED = { model: null, file: null, notices: [], past: [], future: [], saved: null, gesture: undefined };

export const useDocument = create<DocumentState>(() => ({ ...CLOSED, openCount: 0 }));

export function isDirty({ model, saved }: DocumentState): boolean {
  return model !== saved;
}

export function showDocument(opened: { model: Model; file: DocumentFile; notices: readonly string[] } | null): void {
  useDocument.setState(({ openCount }) => ({ ...CLOSED, ...opened, saved: opened?.model ?? null, openCount: openCount + 1 }));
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

export function markSaved(saved: Model, file: DocumentFile): void {
  useDocument.setState({ saved, file, gesture: undefined });
}
