import type { ReactElement } from 'react';

export function CaptureDialog(): ReactElement | null {
  return null;
}
