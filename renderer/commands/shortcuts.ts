import { isBusy } from '../state/task';
import { IS_MAC } from './command';
import { runCommand, useCommands } from './registry';

export function isTyping(): boolean {
  return (
    document.activeElement?.matches('textarea, input:not([type=range], [type=checkbox], [type=radio], [type=color])') ?? false
  );
}

/** Runs a command after the field being typed in has handed over its value. */
export function runFromOutside(id: string): void {
  if (isTyping()) (document.activeElement as HTMLElement).blur();
  void runCommand(id);
}

function shortcutOf(event: KeyboardEvent): string {
  // With a Korean or Russian layout, a letter key gives another letter.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  const key = letter?.toUpperCase() ?? (event.key === ' ' ? 'Space' : event.key);
  return [(IS_MAC ? event.metaKey : event.ctrlKey) && 'Mod', event.altKey && 'Alt', event.shiftKey && 'Shift', key]
    .filter(Boolean)
    .join('+');
}

/** Whether the focused control has its own use for the key. */
function belongsToFocus(shortcut: string): boolean {
  if (isTyping()) return !/^Mod\+(Shift\+)?[OSEKW]$|^F1$/.test(shortcut);
  const focused = document.activeElement;
  if (focused?.closest('[role=menu], [role=menubar]')) return true;
  if (focused?.matches('select')) return /^(Arrow|Home|End|Space)/.test(shortcut) && focused.matches(':focus-visible');
  if (shortcut === 'Space') return focused?.matches(':is(button, summary, [type=checkbox]):focus-visible') ?? false;
  return (
    /^(Arrow|Home|End)/.test(shortcut) && (focused?.matches('[type=range]:not([data-steps-frames]), [role=separator]') ?? false)
  );
}

/** The key that starts a composition is not yet marked as composing. Only its legacy code tells. */
function isForInputMethod({ isComposing, keyCode }: KeyboardEvent): boolean {
  return isComposing || keyCode === 229;
}

export function handleShortcut(event: KeyboardEvent): void {
  if (isForInputMethod(event) || event.defaultPrevented) return;
  const shortcut = shortcutOf(event);
  const command = useCommands.getState().commands.find((each) => each.shortcut === shortcut || each.otherShortcut === shortcut);
  if (!command || (isBusy() && !command.runsWhileBusy?.()) || belongsToFocus(shortcut)) return;
  event.preventDefault();
  if (!(event.repeat && command.id === 'delete')) runFromOutside(command.id);
}
