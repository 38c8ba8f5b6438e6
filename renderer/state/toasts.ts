import { create } from 'zustand';

const SHOWN_MILLISECONDS = 6000;

export const useToasts = create<{ readonly messages: readonly string[] }>(() => ({ messages: [] }));

function dismissToast(message: string): void {
  useToasts.setState(({ messages }) => ({ messages: messages.filter((each) => each !== message) }));
}

/** A passing word that needs no answer. */
export function toast(message: string): void {
  useToasts.setState(({ messages }) => ({ messages: [...messages.filter((each) => each !== message).slice(-2), message] }));
  setTimeout(() => dismissToast(message), SHOWN_MILLISECONDS);
}
