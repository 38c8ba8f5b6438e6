import { listed } from '../formats/errors';
import type { Id, Model } from '../model/model';
import { isAuthorPath } from '../model/texture-path';
import type { Check } from './check';

function usersOf({ materials }: Model, paths: readonly string[]): Id[] {
  return materials
    .filter(
      ({ name, maps }) =>
        paths.includes(name) || maps.some(({ path }) => path.split('*').some((half) => paths.includes(half.trim()))),
    )
    .map(({ id }) => id);
}

export const missingTextures: Check = ({ model, missingTextures: paths }) =>
  paths.map((path) => ({
    message: `The texture "${path}" was not found.`,
    subjects: usersOf(model, [path]),
    fix: { label: 'Relink…', operation: 'relink' },
  }));

export const absolutePaths: Check = ({ model }) => {
  const paths = model.materials.flatMap(({ maps }) => maps.flatMap(({ path }) => path.split('*'))).filter(isAuthorPath);
  const message = `Texture paths point into the author's own folders: ${listed(paths)}.`;
  return paths.length
    ? [{ message, subjects: usersOf(model, paths), fix: { label: 'Cut to file names', operation: ['cutAbsolutePaths'] } }]
    : [];
};
