import type { HostReply } from './host';
import { t } from './language/translate';

/** Electron ends the process that sends a message of about 512 MiB. */
const MOST_MEBIBYTES = 500;

/** The refusal for a call or reply with so large a file among its `parts`, if it has one. */
export function refusalOfSize(parts: readonly unknown[]): HostReply | undefined {
  if (!parts.some((part) => ArrayBuffer.isView(part) && part.byteLength > MOST_MEBIBYTES * 2 ** 20)) return undefined;
  const limit = MOST_MEBIBYTES;
  return { error: t('the desktop app takes files of up to {{limit}} MiB. Use "ahiru --browser" or "ahiru convert".', { limit }) };
}

export function withinSize(reply: HostReply): HostReply {
  const value = 'value' in reply ? reply.value : undefined;
  return refusalOfSize(ArrayBuffer.isView(value) ? [value] : Object.values(value ?? {})) ?? reply;
}
