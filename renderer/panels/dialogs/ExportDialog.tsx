import { type ReactElement, useCallback, useMemo, useState } from 'react';
import { keepOnly } from '../../../shared/edit/scene/keep-only';
import type { ExportOptions, TexturePathRule, TextureRule } from '../../../shared/export/options';
import { TARGETS } from '../../../shared/export/targets';
import { msg, t } from '../../../shared/language/translate';
import type { Model } from '../../../shared/model/model';
import type { SavedExportOptions } from '../../../shared/options';
import { exportEachClip, exportOptionsFrom, exportTo, type Forecast, forecastOf } from '../../actions/files/export';
import { chooseTextureFolder } from '../../actions/textures';
import { showPanel } from '../../state/dialogs';
import { changeOptions, useOptions } from '../../state/options';
import { useSelection } from '../../state/selection';
import { useTextures } from '../../state/textures';
import { Check } from '../../ui/Check';
import { ENCODING_LABELS, FORMAT_LABELS, optionsOf, targetOptions, X_FORMAT_LABELS } from '../../ui/labels';
import { Actions, Modal } from '../../ui/Modal';
import { Notes, Row, Section } from '../../ui/Section';
import { Select } from '../../ui/Select';
import { useWorkerResult, type WorkerResult } from '../../workers/use-worker-result';
import { type ChosenClips, ClipChoice } from './ClipChoice';

const PATH_RULE_LABELS: Readonly<Record<TexturePathRule, string>> = {
  auto: msg("Cut the author's absolute paths"),
  bare: msg('Cut all to file names'),
  keep: msg('Keep all as they are'),
};

const TEXTURE_RULE_LABELS: Readonly<Record<TextureRule, string>> = {
  leave: msg('Leave them where they are'),
  copy: msg('Copy them beside the file'),
  png: msg('Copy them as PNG'),
  tga: msg('Copy them as TGA'),
};

/** What the export would lose, or why it would fail. Neither while that is being worked out. */
function useForecast(model: Model, options: ExportOptions): WorkerResult<Forecast> {
  const folders = useTextures((state) => state.folders);
  const result = useWorkerResult(
    // biome-ignore lint/correctness/useExhaustiveDependencies: another folder may hold the textures
    useCallback((tasks) => forecastOf(tasks, model, options), [model, options, folders]),
  );
  return result.isStale ? { isStale: true } : result;
}

export function ExportDialog({ model: whole }: { readonly model: Model }): ReactElement {
  const ids = useSelection((selection) => selection.ids);
  const [selectionOnly, setSelectionOnly] = useState(false);
  const [clipChoice, setClipChoice] = useState<ChosenClips>({ leftOut: [], fileEach: false });
  const model = useMemo(() => {
    const kept = selectionOnly ? keepOnly(whole, ids) : whole;
    return { ...kept, clips: kept.clips.filter(({ id }) => !clipChoice.leftOut.includes(id)) };
  }, [whole, ids, selectionOnly, clipChoice.leftOut]);
  const saved = useOptions((state) => state.export);
  const options = useMemo(() => exportOptionsFrom(saved), [saved]);
  const target = options.target && TARGETS[options.target];
  const fileEach = clipChoice.fileEach && model.clips.length > 0 && !target?.static;
  const {
    value: forecast,
    problem,
    isStale,
  } = useForecast(
    useMemo(() => (fileEach ? { ...model, clips: model.clips.slice(0, 1) } : model), [model, fileEach]),
    options,
  );
  const change = (values: Partial<SavedExportOptions>): void => changeOptions({ export: values });
  const isGltf = options.format === 'glb' || options.format === 'gltf';
  const losses = forecast?.losses;
  return (
    <Modal title={t('Export')} className="export" onClose={() => showPanel(null)}>
      <Row label={t('For')}>
        <Select
          label={t('Target')}
          value={saved.target}
          options={targetOptions()}
          onChange={(name) => change({ target: name })}
        />
      </Row>
      <Row label={t('Format')}>
        <Select
          label={t('Format')}
          value={options.format}
          options={optionsOf(FORMAT_LABELS, target?.formats)}
          onChange={(format) => change({ format })}
        />
        {options.xFormat && (
          <Select
            label={t('Encoding')}
            value={options.xFormat}
            options={optionsOf(X_FORMAT_LABELS, target?.xFormats)}
            onChange={(xFormat) => change({ xFormat })}
          />
        )}
      </Row>
      <Row label={t('Names')}>
        <Select
          label={t('Encoding of names')}
          value={isGltf ? 'utf-8' : (options.encoding ?? null)}
          disabled={isGltf || !!target?.encoding}
          options={[
            [null, t('As they are: {{encoding}}', { encoding: t(ENCODING_LABELS[model.encoding]) })],
            ...optionsOf(ENCODING_LABELS),
          ]}
          onChange={(encoding) => change({ encoding })}
        />
      </Row>
      {!isGltf && (
        <Row label={t('Textures')}>
          <Select
            label={t('Textures')}
            value={saved.textures}
            disabled={options.animationOnly}
            options={optionsOf(TEXTURE_RULE_LABELS)}
            onChange={(textures) => change({ textures })}
          />
        </Row>
      )}
      <Row label={t('Texture paths')}>
        {target?.texturePaths ? (
          <span className="muted">{t('As {{target}} needs them', { target: target.label })}</span>
        ) : (
          <Select
            label={t('Texture paths')}
            value={saved.texturePaths}
            disabled={options.animationOnly}
            options={optionsOf(PATH_RULE_LABELS)}
            onChange={(texturePaths) => change({ texturePaths })}
          />
        )}
      </Row>
      <Row label="">
        <Check
          label={t('Animation only')}
          checked={!!options.animationOnly}
          disabled={target?.static}
          onChange={(animationOnly) => change({ animationOnly })}
        />
        <span className="muted">{t('Frames and clips, with no mesh or material')}</span>
      </Row>
      <Row label="">
        <Check
          label={t('Selection only')}
          checked={selectionOnly}
          disabled={![...whole.frames, ...whole.meshes].some(({ id }) => ids.includes(id))}
          onChange={setSelectionOnly}
        />
        <span className="muted">{t('With the frames and bones that it hangs on')}</span>
      </Row>
      {whole.clips.length > 1 && !target?.static && <ClipChoice model={whole} value={clipChoice} onChange={setClipChoice} />}
      <Section title={t('What changes or is left out')}>
        <div className="forecast" aria-live="polite">
          {isStale && <p className="muted">{t('Checking…')}</p>}
          {problem && <p role="alert">{problem}</p>}
          {losses &&
            (losses.length ? (
              <Notes notes={losses} />
            ) : (
              <p className="muted">{options.animationOnly ? t('Nothing but the meshes and materials.') : t('Nothing.')}</p>
            ))}
          {forecast?.lacksTextures && (
            <button type="button" className="button" onClick={chooseTextureFolder}>
              {t("Choose the textures' folder…")}
            </button>
          )}
        </div>
      </Section>
      <Actions onCancel={() => showPanel(null)}>
        <button
          type="button"
          className="button primary"
          disabled={!losses}
          onClick={() => (fileEach ? exportEachClip : exportTo)(model, options)}
        >
          {t('Export…')}
        </button>
      </Actions>
    </Modal>
  );
}
