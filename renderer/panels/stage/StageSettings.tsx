import type { ReactElement } from 'react';

export function StageSettings(): ReactElement | null {
  return null;
}
