import type { ReactElement } from 'react';

export function SessionDialogs(): ReactElement | null {
  return null;
}
