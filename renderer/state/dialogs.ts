import { create } from 'zustand';
import type { FileRequest } from '../../shared/host';
import { desktop } from '../host';

export interface Question<Answer extends string = string> {
  readonly title: string;
  readonly message?: string;
  readonly details?: readonly string[];
  /** Button labels, the suggested one first. Cancel, or Close if there are none, is added. */
  readonly answers: readonly Answer[];
}

interface DialogState {
  readonly question: (Question & { readonly answer: (answer: string | null) => void }) | null;
  readonly picker: (FileRequest & { readonly answer: (path: string | null) => void }) | null;
  readonly panel: 'export' | 'palette' | null;
}

export const useDialogs = create<DialogState>(() => ({ question: null, picker: null, panel: null }));

export function isDialogOpen(): boolean {
  return Object.values(useDialogs.getState()).some(Boolean);
}

export function showPanel(panel: DialogState['panel']): void {
  useDialogs.setState({ panel });
}

/** A new request of a kind cancels the one before, so that nothing waits for ever. */
function request<Kind extends 'question' | 'picker'>(
  kind: Kind,
  content: Omit<NonNullable<DialogState[Kind]>, 'answer'>,
): Promise<string | null> {
  useDialogs.getState()[kind]?.answer(null);
  return new Promise((resolve) => {
    const answer = (value: string | null): void => {
      useDialogs.setState({ [kind]: null });
      resolve(value);
    };
    useDialogs.setState({ [kind]: { ...content, answer } });
  });
}

export function ask<const Answer extends string>(question: Question<Answer>): Promise<Answer | null> {
  return request('question', question) as Promise<Answer | null>;
}

export function pickFile(wanted: FileRequest): Promise<string | null> {
  return desktop ? desktop.pickFile(wanted) : request('picker', wanted);
}
