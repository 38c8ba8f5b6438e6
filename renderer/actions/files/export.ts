import { proxy, type Remote } from 'comlink';
import { withFreeNames } from '../../../shared/edit/scene/duplicate';
import type { ExportFiles } from '../../../shared/export/export-model';
import type { ExportOptions } from '../../../shared/export/options';
import { TARGETS } from '../../../shared/export/targets';
import { msg, t, tn } from '../../../shared/language/translate';
import type { Model } from '../../../shared/model/model';
import { fileName } from '../../../shared/model/texture-path';
import type { SavedExportOptions } from '../../../shared/options';
import { host } from '../../host';
import { ask, pickFile, showPanel } from '../../state/dialogs';
import { pathOf, useDocument } from '../../state/document';
import { toast } from '../../state/toasts';
import type { ModelTasks } from '../../workers/model-worker';
import { startFolder } from './start-folder';
import { documentStem, filesFor, writeFile } from './write';

/** What the remembered options come to, once the target has had its say. */
export function exportOptionsFrom({
  format,
  xFormat,
  encoding,
  animationOnly,
  texturePaths,
  textures,
  target,
}: SavedExportOptions): ExportOptions {
  const rules = target ? TARGETS[target] : undefined;
  const allowed = <Value>(value: Value, values: readonly Value[] | undefined): Value =>
    !values || values.includes(value) ? value : values[0];
  const chosenFormat = allowed(format, rules?.formats);
  return {
    format: chosenFormat,
    xFormat: chosenFormat === 'x' ? allowed(xFormat, rules?.xFormats) : undefined,
    encoding: rules?.encoding ?? encoding ?? undefined,
    animationOnly: animationOnly && !rules?.static,
    texturePaths,
    textures,
    target: target ?? undefined,
  };
}

export interface Forecast {
  readonly losses: readonly string[];
  /** Choosing a folder might bring some that were left out. */
  readonly lacksTextures: boolean;
}

export async function forecastOf(tasks: Remote<ModelTasks>, model: Model, options: ExportOptions): Promise<Forecast> {
  const files = filesFor(model, '');
  let lacksTextures = false;
  const loadTexture: ExportFiles['loadTexture'] = async (name) => {
    const found = await files.loadTexture(name);
    lacksTextures ||= typeof found === 'string';
    return found;
  };
  const losses = await tasks.losses(model, options, proxy({ ...files, loadTexture }));
  return { losses, lacksTextures };
}

export async function exportTo(model: Model, options: ExportOptions): Promise<void> {
  const { file } = useDocument.getState();
  const { format, animationOnly } = options;
  const source = pathOf(file);
  const isSourceName = fileName(source ?? '').toLowerCase() === `${documentStem()}.${format}`.toLowerCase();
  const suffix = animationOnly ? '_animation' : isSourceName ? '_export' : '';
  const path = await pickFile({
    kind: 'save',
    title: t('Export to'),
    start: `${startFolder()}${documentStem()}${suffix}.${format}`,
    extensions: [format],
  });
  if (!path || !(await writeFile(model, options, path, source))) return;
  showPanel(null);
  toast(t('Exported {{name}}.', { name: fileName(path) }));
}

/** Writes the model once for each of its clips, into a folder, named after the clip. */
export async function exportEachClip(model: Model, options: ExportOptions): Promise<void> {
  const { file } = useDocument.getState();
  const chosen = await pickFile({ kind: 'folder', title: t('Export into'), start: startFolder(), extensions: [options.format] });
  if (!chosen) return;
  const { path, separator, entries } = await host.listFolder(chosen);
  // In lower case, since Windows takes names that differ only in case for one file.
  const stems = withFreeNames(
    model.clips.map(({ name }) => ({
      name:
        name
          .toWellFormed()
          .toLowerCase()
          .replace(/[\p{Cc}\\/:*?"<>|]/gu, '_') || 'clip',
    })),
    [],
  );
  const names = stems.map(({ name }) => `${documentStem()}_${name}.${options.format}`);
  const taken = names.filter((name) => entries.some((entry) => entry.name.toLowerCase() === name.toLowerCase()));
  if (taken.length && !(await ask({ title: t('Replace these files?'), text: taken.join('\n'), answers: [msg('Replace')] })))
    return;
  for (const [at, clip] of model.clips.entries())
    if (!(await writeFile({ ...model, clips: [clip] }, options, path + separator + names[at], pathOf(file)))) return;
  showPanel(null);
  toast(tn(names.length, 'Exported {{count}} file.', 'Exported {{count}} files.'));
}
