import { type ReactElement, useEffect, useRef } from 'react';
import { appearance } from '../../shared/model/appearance';
import type { Material } from '../../shared/model/material';
import { useTextures } from '../state/textures';
import { hexOf } from './ColourField';

/** A texture in small, over a colour until it has loaded. */
export function Thumbnail({
  path,
  colour,
  size,
}: {
  readonly path: string | undefined;
  readonly colour?: string;
  readonly size: number;
}): ReactElement {
  const state = useTextures(({ byPath }) => byPath.get(path ?? ''));
  const canvas = useRef<HTMLCanvasElement>(null);
  const pixels = size * 2;
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    context?.clearRect(0, 0, pixels, pixels);
    // A bitmap that has been let go has no width.
    if (context && state?.status === 'ready' && state.bitmap.width) {
      context.imageSmoothingQuality = 'high';
      context.drawImage(state.bitmap, 0, 0, pixels, pixels);
    }
  }, [state, pixels]);
  return (
    <canvas
      ref={canvas}
      className="swatch"
      width={pixels}
      height={pixels}
      style={{ width: size, height: size, backgroundColor: colour }}
    />
  );
}

export function Swatch({ material, size }: { readonly material: Material; readonly size: number }): ReactElement {
  const { texture, diffuse } = appearance(material);
  return <Thumbnail path={texture} colour={hexOf(diffuse)} size={size} />;
}
