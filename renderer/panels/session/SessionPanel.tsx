import type { ReactElement } from 'react';

export function SessionPanel(): ReactElement | null {
  return null;
}
