import { isFiniteMesh } from '../edit/mesh/zero-non-finite';
import { fitsFloat, isSoundTrack } from '../edit/scene/mend-motion';
import { listed } from '../formats/errors';
import { msg, t } from '../language/translate';
import { type Check, meshCheck } from './check';

const inMeshes = meshCheck((mesh, name) => {
  if (isFiniteMesh(mesh)) return undefined;
  return {
    message: t('Mesh {{name}} has numbers that are not finite as 32-bit floats.', { name }),
    fix: { label: msg('Set them to 0'), operation: ['zeroNonFinite'] },
  };
});

const inMotion: Check = ({ model: { frames, clips } }) => {
  const parts = [
    ...frames.filter(({ matrix }) => !matrix.every(fitsFloat)),
    ...clips.filter(({ tracks }) => !tracks.every(isSoundTrack)),
  ];
  const message = t('Frames or clips have numbers that are not finite as 32-bit floats: {{names}}.', {
    names: listed(parts.map(({ name }) => name)),
  });
  return parts.length
    ? [{ message, subjects: parts.map(({ id }) => id), fix: { label: msg('Take them out'), operation: ['mendMotion'] } }]
    : [];
};

export const nonFinite: Check = (patient) => [...inMeshes(patient), ...inMotion(patient)];
