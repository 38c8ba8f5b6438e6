import type { Outcome } from './convert-file';

export const EXIT = { failed: 1, wrongCall: 2 } as const;

/** Names come from files, and must not be able to command the terminal. */
export function printable(text: string): string {
  return text.toWellFormed().replace(/\p{Cc}/gu, '\ufffd');
}

export function tell(file: string, message: string): void {
  process.stderr.write(`${printable(`${file}: ${message}`)}\n`);
}

export function fail(file: string, message: string): void {
  tell(file, `error: ${message}`);
  process.exitCode = EXIT.failed;
}

export function report(input: string, { notices, failure }: Outcome): void {
  for (const notice of notices) tell(input, notice);
  if (failure) fail(failure.file, failure.reason);
}
