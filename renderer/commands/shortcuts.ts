import { isBusy } from '../state/task';
import { IS_MAC } from './command';
import { runCommand, useCommands } from './registry';
import { isKeyIdleOnStage } from './stage-commands';

export function isTyping(): boolean {
  return (
    document.activeElement?.matches('textarea, input:not([type=range], [type=checkbox], [type=radio], [type=color])') ?? false
  );
}

/** Makes the field being typed in hand over its value. */
export function leaveField(): void {
  if (isTyping()) (document.activeElement as HTMLElement).blur();
}

export function runFromOutside(id: string): void {
  leaveField();
  void runCommand(id);
}

function keyOf({ key, code }: KeyboardEvent): string {
  // The digit row goes by place, since a French layout needs Shift for it. A German one has its brackets there.
  if (/^Digit/.test(code) && !/^[[\]]$/.test(key)) return code.slice(-1);
  if (/^[!-~]$/.test(key)) return key.toUpperCase();
  // With a Korean or Russian layout, a letter key gives another letter.
  return /^Key(.)$/.exec(code)?.[1] ?? (key === ' ' ? 'Space' : key);
}

function shortcutOf(event: KeyboardEvent): string {
  const { ctrlKey, metaKey, altKey, shiftKey } = event;
  const system = IS_MAC ? [metaKey && 'Mod', ctrlKey && 'Ctrl'] : [ctrlKey && 'Mod', metaKey && 'Meta'];
  return [...system, altKey && 'Alt', shiftKey && 'Shift', keyOf(event)].filter(Boolean).join('+');
}

/** Whether the focused control has its own use for the key. */
function belongsToFocus(shortcut: string): boolean {
  if (isTyping()) return !/^(Mod|Ctrl)\+(Shift\+)?([OSEKW]|Tab)$|^Alt\+Page|^F1$/.test(shortcut);
  const focused = document.activeElement;
  if (focused?.closest('[role=menu]')) return true;
  if (focused?.closest('[role=menubar]')) return /^(Arrow|Home|End|Space)/.test(shortcut);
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
  if (!(event.repeat && command.id === 'delete') && !isKeyIdleOnStage(command)) runFromOutside(command.id);
}
