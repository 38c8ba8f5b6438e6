import type { ReactElement } from 'react';

export function StageOverlay(): ReactElement | null {
  return null;
}
