import { type ReactElement, useEffect, useRef } from 'react';
import { t } from '../../../shared/language/translate';
import type { PictureValues } from '../../state/capture';
import { Studio } from '../../viewport/capture/studio';
import { stillMoments } from '../../viewport/capture/takes';
import { scaled } from '../../viewport/effects/optics';
import type { Viewport } from '../../viewport/viewport';

const ROOM = { width: 440, height: 200 };

/** The picture as it will be framed, drawn small. */
export function CapturePreview({
  viewport,
  width,
  height,
  transparent,
  aids,
}: PictureValues & { viewport: Viewport }): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const shown = scaled({ width, height }, Math.min(ROOM.width / width, ROOM.height / height));
  const drawn = scaled(shown, devicePixelRatio);
  useEffect(() => {
    if (!viewport.canDraw) return;
    const studio = new Studio(viewport, { width: drawn.width, height: drawn.height, transparent, aids });
    void studio
      .draw(stillMoments)
      .then(() => canvas.current?.getContext('bitmaprenderer')?.transferFromImageBitmap(studio.canvas.transferToImageBitmap()))
      .finally(() => studio.dispose());
  }, [viewport, drawn.width, drawn.height, transparent, aids]);
  return (
    <div className="capture-preview" style={{ height: ROOM.height }}>
      <canvas ref={canvas} role="img" aria-label={t('Preview')} {...drawn} style={shown} />
    </div>
  );
}
