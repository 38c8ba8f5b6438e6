import { listed } from '../formats/errors';
import { msg, tn } from '../language/translate';
import type { Check } from './check';

/** A file with no frames at all is meant for another file's skeleton, and is as it should be. */
export const strayTracks: Check = ({ model }) =>
  (model.frames.length ? model.clips : []).flatMap(({ id, name, tracks }) => {
    const names = tracks.filter(({ frame }) => frame === null).map(({ frameName }) => frameName);
    const message = names.some(Boolean)
      ? tn(
          names.length,
          'Clip "{{name}}" has {{count}} track with no frame: {{names}}.',
          'Clip "{{name}}" has {{count}} tracks with no frame: {{names}}.',
          { name, names: listed(names.filter(Boolean)) },
        )
      : tn(
          names.length,
          'Clip "{{name}}" has {{count}} track with no frame.',
          'Clip "{{name}}" has {{count}} tracks with no frame.',
          { name },
        );
    return names.length ? { message, subjects: [id], fix: { label: msg('Drop them'), operation: ['dropStrayTracks'] } } : [];
  });
