import { create } from 'zustand';
import { messageOf } from '../../shared/formats/errors';
import type { Host } from '../../shared/host';
import { defaultOptions, type Options } from '../../shared/options';
import { host } from '../host';
import { toast } from './toasts';

interface OptionsState extends Options {
  readonly samples: readonly string[];
  readonly home: string;
}

export const useOptions = create<OptionsState>(() => ({ ...defaultOptions(), samples: [], home: '' }));

function reportUnsaved(error: unknown): void {
  toast(`Options could not be saved: ${messageOf(error)}`);
}

export function changeOptions(change: Parameters<Host['changeOptions']>[0]): void {
  useOptions.setState((old) => ({ export: { ...old.export, ...change.export }, view: { ...old.view, ...change.view } }));
  host.changeOptions(change).catch(reportUnsaved);
}

export function noteRecent(path: string, keep: boolean): void {
  host.noteRecent(path, keep).then((recent) => useOptions.setState({ recent }), reportUnsaved);
}
