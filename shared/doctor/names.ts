import { CLEANERS } from '../export/x-names';
import { listed } from '../formats/errors';
import { msg, t } from '../language/translate';
import { groupBy } from '../model/hierarchy';
import type { Check } from './check';

export const duplicateNames: Check = ({ model }) => {
  const repeated = [...groupBy(model.frames, ({ name }) => name)].flatMap(([name, frames]) =>
    name && frames.length > 1 ? frames : [],
  );
  const message = t('Several frames share a name: {{names}}.', { names: listed(repeated.map(({ name }) => name)) });
  return repeated.length
    ? [{ message, subjects: repeated.map(({ id }) => id), fix: { label: msg('Number them'), operation: ['cleanNames'] } }]
    : [];
};

export const illegalNames: Check = ({ model, target }) => {
  const isX = target ? target.formats[0] === 'x' : model.format === 'x';
  const rule = target?.strictSyntax ? 'd3dx' : 'text';
  const parts = isX
    ? [...model.frames, ...model.meshes, ...model.materials, ...model.clips].filter(({ name }) => CLEANERS[rule](name) !== name)
    : [];
  const names = listed(parts.map(({ name }) => name));
  const message = target?.strictSyntax
    ? t('{{target}} cannot hold the names {{names}}.', { target: target.label, names })
    : t('Text .x cannot hold the names {{names}}.', { names });
  return parts.length
    ? [{ message, subjects: parts.map(({ id }) => id), fix: { label: msg('Rename them'), operation: ['cleanNames', rule] } }]
    : [];
};
