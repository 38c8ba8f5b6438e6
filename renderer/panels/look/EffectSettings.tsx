import type { ReactElement } from 'react';

export function EffectSettings(): ReactElement | null {
  return null;
}
