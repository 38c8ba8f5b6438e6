import { counted, listed } from '../formats/errors';
import type { Check } from './check';

/** A file with no frames at all is meant for another file's skeleton, and is as it should be. */
export const strayTracks: Check = ({ model }) =>
  (model.frames.length ? model.clips : []).flatMap(({ id, name, tracks }) => {
    const names = tracks.filter(({ frame }) => frame === null).map(({ frameName }) => frameName);
    const message = `Clip "${name}" has ${counted(names.length, 'track')} with no frame${names.some(Boolean) ? `: ${listed(names.filter(Boolean))}` : ''}.`;
    return names.length ? { message, subjects: [id], fix: { label: 'Drop them', operation: ['dropStrayTracks'] } } : [];
  });
