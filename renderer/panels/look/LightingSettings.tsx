import type { ReactElement } from 'react';

export function LightingSettings(): ReactElement | null {
  return null;
}
