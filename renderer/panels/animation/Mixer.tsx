import { Flame, X } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { msg, t } from '../../../shared/language/translate';
import { hierarchyOf } from '../../../shared/model/hierarchy';
import type { Id, Model } from '../../../shared/model/model';
import { addLayer, changeLayer, removeLayer, usePlayback } from '../../state/playback';
import { Check } from '../../ui/Check';
import { CommandButton } from '../../ui/CommandButton';
import { optionsOf, shownName } from '../../ui/labels';
import { NumberField } from '../../ui/NumberField';
import { Select } from '../../ui/Select';
import { clipOptions } from './clip-options';
import { PlayButtons, TimeSlider } from './Transport';

const METHODS = { local: msg('Blend each bone'), matrix: msg('Blend matrices (XNA)') };

export function Mixer({ model }: { readonly model: Model }): ReactElement {
  const { layers, synced, method, fade } = usePlayback(
    useShallow(({ layers, synced, method, fade }) => ({ layers, synced, method, fade })),
  );
  const clips = clipOptions(model);
  const bones = useMemo(
    () => hierarchyOf(model.frames).order.map((frame): [Id, string] => [frame.id, shownName(frame, t('Frame'))]),
    [model.frames],
  );
  const change = usePlayback.setState;
  const headings = [t('Clip'), t('Weight'), t('Speed'), t('Offset, s'), t('Only from bone'), t('Add', { context: 'additive' })];
  return (
    <section className="panel" aria-label={t('Mixer')}>
      <div className="dock-bar tight">
        <PlayButtons />
        <TimeSlider />
      </div>
      <div className="scrolls">
        <div className="layer muted">
          {headings.map((heading) => (
            <span key={heading} className="ellipsis">
              {heading}
            </span>
          ))}
        </div>
        {layers.map((layer, at) => {
          const number = at + 1;
          return (
            <div className="layer" key={number}>
              <Select
                label={t('Clip {{number}}', { number })}
                value={layer.clip}
                options={clips}
                onChange={(clip) => changeLayer(at, { clip })}
              />
              <input
                type="range"
                aria-label={t('Weight {{number}}', { number })}
                title={layer.weight.toFixed(2)}
                min={0}
                max={1}
                step={0.01}
                value={layer.weight}
                disabled={!!fade && at < 2}
                onChange={(event) => changeLayer(at, { weight: event.target.valueAsNumber })}
              />
              <NumberField
                label={t('Speed {{number}}', { number })}
                value={layer.speed}
                min={0.01}
                max={100}
                onCommit={(speed) => changeLayer(at, { speed })}
              />
              <NumberField
                label={t('Offset {{number}}', { number })}
                value={layer.offset}
                onCommit={(offset) => changeLayer(at, { offset })}
              />
              <Select
                label={t('Mask {{number}}', { number })}
                value={layer.mask}
                options={[[null, t('Whole body')], ...bones]}
                onChange={(mask) => changeLayer(at, { mask })}
              />
              <input
                type="checkbox"
                aria-label={t('Additive {{number}}', { number })}
                title={t("Additive: adds the clip's change since its first frame")}
                checked={layer.additive}
                onChange={(event) => changeLayer(at, { additive: event.target.checked })}
              />
              <button
                type="button"
                className="button quiet icon"
                aria-label={t('Remove layer {{number}}', { number })}
                onClick={() => removeLayer(at)}
              >
                <X size={14} />
              </button>
            </div>
          );
        })}
        <div className="layer">
          <Select
            label={t('Add a layer')}
            value={null}
            options={[[null, t('Add a layer…')], ...clips]}
            onChange={(clip) => clip !== null && addLayer(clip)}
          />
        </div>
      </div>
      <div className="dock-bar wraps">
        <Select
          label={t('Blend method')}
          value={method}
          options={optionsOf(METHODS)}
          onChange={(each) => change({ method: each })}
        />
        <Check label={t('Keep step')} checked={synced} onChange={(each) => change({ synced: each })} />
        <Check
          label={t('Crossfade')}
          checked={!!fade}
          disabled={layers.length < 2}
          onChange={(on) => change({ fade: on ? { start: 1, seconds: 0.5 } : null })}
        />
        {fade && (
          <span className="cluster fade">
            {t('Start, s')}
            <NumberField
              label={t('Crossfade start')}
              value={fade.start}
              min={0}
              max={3600}
              onCommit={(start) => change({ fade: { ...fade, start } })}
            />
            {t('Length, s')}
            <NumberField
              label={t('Crossfade length')}
              value={fade.seconds}
              min={0.001}
              max={3600}
              onCommit={(seconds) => change({ fade: { ...fade, seconds } })}
            />
          </span>
        )}
        <CommandButton id="bake-clip" icon={Flame} text={t('Bake')} />
      </div>
    </section>
  );
}
