import { create } from 'zustand';
import type { FileRequest } from '../../shared/host';
import { t } from '../../shared/language/translate';
import type { Id, Model } from '../../shared/model/model';
import { desktop } from '../host';
import { parseNumber } from '../ui/parse-number';

export interface Question<Answer extends string = string> {
  readonly title: string;
  readonly message?: string;
  readonly details?: readonly string[];
  /** Names, each with a remark. */
  readonly list?: readonly (readonly [name: string, remark: string])[];
  /** Shown as it is, ready to be copied. */
  readonly text?: string;
  /** Button labels, marked with `msg`, the suggested one first. Cancel, or Close if there are none, is added. */
  readonly answers: readonly Answer[];
}

export interface Form {
  readonly title: string;
  readonly hint: string;
  readonly fields: readonly { readonly label: string; readonly value: string; readonly multiline?: boolean }[];
  readonly problemWith?: (values: readonly string[]) => string | undefined;
}

export interface NumberRequest {
  readonly label: string;
  readonly value: number;
  readonly min: number;
  readonly max?: number;
  readonly hint: string;
}

export interface MappingRequest {
  readonly source: Model;
  readonly name: string;
}

/** From the names in another file to the open model's frames. */
export type BoneMapping = ReadonlyMap<string, Id | null>;

interface DialogState {
  readonly mapping: (MappingRequest & { readonly answer: (mapping: BoneMapping | null) => void }) | null;
  readonly form: (Form & { readonly answer: (values: readonly string[] | null) => void }) | null;
  readonly question: (Question & { readonly answer: (answer: string | null) => void }) | null;
  readonly picker: (FileRequest & { readonly answer: (path: string | null) => void }) | null;
  readonly panel: 'export' | 'palette' | 'picture' | 'recording' | 'host' | 'join' | 'shortcuts' | null;
  /** How many of the system's dialogs, writes and searches are under way. */
  readonly waits: number;
}

export const useDialogs = create<DialogState>(() => ({
  mapping: null,
  form: null,
  question: null,
  picker: null,
  panel: null,
  waits: 0,
}));

export function isDialogOpen(): boolean {
  return Object.values(useDialogs.getState()).some(Boolean);
}

/** Holds off commands, clicks and other files, as a dialog does, while the shell is at work. */
export function whileBusy<Result>(work: Promise<Result>): Promise<Result> {
  const count = (change: number): void => useDialogs.setState(({ waits }) => ({ waits: waits + change }));
  count(1);
  return work.finally(() => count(-1));
}

export function showPanel(panel: DialogState['panel']): void {
  useDialogs.setState({ panel });
}

export function cancelDialogs(): void {
  const { mapping, form, question, picker } = useDialogs.getState();
  for (const open of [mapping, form, question, picker]) open?.answer(null);
  showPanel(null);
}

/** A new request of a kind cancels the one before, so that nothing waits for ever. */
function request<Kind extends 'mapping' | 'form' | 'question' | 'picker', Answer = string>(
  kind: Kind,
  content: Omit<NonNullable<DialogState[Kind]>, 'answer'>,
): Promise<Answer | null> {
  useDialogs.getState()[kind]?.answer(null);
  return new Promise((resolve) => {
    const answer = (value: Answer | null): void => {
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
  return desktop ? whileBusy(desktop.pickFile(wanted)) : request('picker', wanted);
}

export function mapBones(wanted: MappingRequest): Promise<BoneMapping | null> {
  return request('mapping', wanted);
}

export function fillIn(form: Form): Promise<readonly string[] | null> {
  return request('form', form);
}

export async function askNumber(
  title: string,
  { label, value, min, max = 1e30, hint }: NumberRequest,
): Promise<number | undefined> {
  const problemWith = ([text]: readonly string[]): string | undefined => {
    const number = parseNumber(text);
    if (number === undefined) return t('Type a number.');
    return number < min ? t('That is too small.') : number > max ? t('That is too large.') : undefined;
  };
  const answer = await fillIn({ title, hint, fields: [{ label, value: String(value) }], problemWith });
  return answer ? parseNumber(answer[0]) : undefined;
}
