import { type ReactElement, useEffect, useRef } from 'react';
import { t } from '../../../shared/language/translate';
import type { PictureValues } from '../../state/capture';
import { Photographer } from '../../viewport/capture/photographer';
import { stillMoments } from '../../viewport/capture/plans';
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
    const photographer = new Photographer(viewport, { width: drawn.width, height: drawn.height, transparent, aids });
    void photographer
      .draw(stillMoments)
      .then(() =>
        canvas.current?.getContext('bitmaprenderer')?.transferFromImageBitmap(photographer.canvas.transferToImageBitmap()),
      )
      .finally(() => photographer.dispose());
  }, [viewport, drawn.width, drawn.height, transparent, aids]);
  return (
    <div className="capture-preview" style={{ height: ROOM.height }}>
      <canvas ref={canvas} role="img" aria-label={t('Preview')} {...drawn} style={shown} />
    </div>
  );
}
