import { type Remote, wrap } from 'comlink';
import { useLanguage } from '../state/language';
import type { DecodedImage, DecodeImage } from './image-worker';
import { deathOf, unlessAborted } from './life-line';

let decoder: { readonly decode: Remote<DecodeImage>; readonly death: AbortSignal } | undefined;

/** One worker decodes all images, and is replaced if it dies. The caller closes the bitmap. */
export function decodeInWorker(bytes: Uint8Array): Promise<DecodedImage> {
  if (!decoder || decoder.death.aborted) {
    const worker = new Worker(new URL('./image-worker.ts', import.meta.url), { type: 'module' });
    decoder = { decode: wrap(worker), death: deathOf(worker) };
    decoder.death.addEventListener('abort', () => worker.terminate());
  }
  return unlessAborted(decoder.death, decoder.decode(bytes, useLanguage.getState().language));
}
