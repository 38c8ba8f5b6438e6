import { listed } from '../formats/errors';
import { msg, t } from '../language/translate';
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
    message: t('The texture "{{path}}" was not found.', { path }),
    subjects: usersOf(model, [path]),
    fix: { label: msg('Relink…'), operation: 'relink' },
  }));

export const absolutePaths: Check = ({ model }) => {
  const paths = model.materials.flatMap(({ maps }) => maps.flatMap(({ path }) => path.split('*'))).filter(isAuthorPath);
  const message = t("Texture paths point into the author's own folders: {{names}}.", { names: listed(paths) });
  return paths.length
    ? [{ message, subjects: usersOf(model, paths), fix: { label: msg('Cut to file names'), operation: ['cutAbsolutePaths'] } }]
    : [];
};
