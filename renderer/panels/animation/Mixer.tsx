import { Flame, X } from 'lucide-react';
import { type ReactElement, useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { hierarchyOf } from '../../../shared/model/hierarchy';
import type { Id, Model } from '../../../shared/model/model';
import { addLayer, changeLayer, removeLayer, usePlayback } from '../../state/playback';
import { Check } from '../../ui/Check';
import { CommandButton } from '../../ui/CommandButton';
import { shownName } from '../../ui/labels';
import { NumberField } from '../../ui/NumberField';
import { Select } from '../../ui/Select';
import { clipOptions } from './clip-options';
import { PlayButtons, TimeSlider } from './Transport';

const METHODS = [
  ['local', 'Blend each bone'],
  ['matrix', 'Blend matrices (XNA)'],
] as const;
const HEADINGS = ['Clip', 'Weight', 'Speed', 'Offset, s', 'Only from bone', 'Add', ''];

export function Mixer({ model }: { readonly model: Model }): ReactElement {
  const { layers, synced, method, fade } = usePlayback(
    useShallow(({ layers, synced, method, fade }) => ({ layers, synced, method, fade })),
  );
  const clips = clipOptions(model);
  const bones = useMemo(
    () => hierarchyOf(model.frames).order.map((frame): [Id, string] => [frame.id, shownName(frame, 'Frame')]),
    [model.frames],
  );
  const change = usePlayback.setState;
  return (
    <section className="panel" aria-label="Mixer">
      <div className="dock-bar tight">
        <PlayButtons />
        <TimeSlider />
      </div>
      <div className="scrolls">
        <div className="layer muted">
          {HEADINGS.map((heading) => (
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
                label={`Clip ${number}`}
                value={layer.clip}
                options={clips}
                onChange={(clip) => changeLayer(at, { clip })}
              />
              <input
                type="range"
                aria-label={`Weight ${number}`}
                title={layer.weight.toFixed(2)}
                min={0}
                max={1}
                step={0.01}
                value={layer.weight}
                disabled={!!fade && at < 2}
                onChange={(event) => changeLayer(at, { weight: event.target.valueAsNumber })}
              />
              <NumberField
                label={`Speed ${number}`}
                value={layer.speed}
                min={0.01}
                max={100}
                onCommit={(speed) => changeLayer(at, { speed })}
              />
              <NumberField label={`Offset ${number}`} value={layer.offset} onCommit={(offset) => changeLayer(at, { offset })} />
              <Select
                label={`Mask ${number}`}
                value={layer.mask}
                options={[[null, 'Whole body'], ...bones]}
                onChange={(mask) => changeLayer(at, { mask })}
              />
              <input
                type="checkbox"
                aria-label={`Additive ${number}`}
                title="Additive: adds the clip's change since its first frame"
                checked={layer.additive}
                onChange={(event) => changeLayer(at, { additive: event.target.checked })}
              />
              <button
                type="button"
                className="button quiet icon"
                aria-label={`Remove layer ${number}`}
                onClick={() => removeLayer(at)}
              >
                <X size={14} />
              </button>
            </div>
          );
        })}
        <div className="layer">
          <Select
            label="Add a layer"
            value={null}
            options={[[null, 'Add a layer…'], ...clips]}
            onChange={(clip) => clip !== null && addLayer(clip)}
          />
        </div>
      </div>
      <div className="dock-bar wraps">
        <Select label="Blend method" value={method} options={METHODS} onChange={(each) => change({ method: each })} />
        <Check label="Keep step" checked={synced} onChange={(each) => change({ synced: each })} />
        <Check
          label="Crossfade"
          checked={!!fade}
          disabled={layers.length < 2}
          onChange={(on) => change({ fade: on ? { start: 1, seconds: 0.5 } : null })}
        />
        {fade && (
          <span className="cluster fade">
            at{' '}
            <NumberField
              label="Crossfade start"
              value={fade.start}
              min={0}
              max={3600}
              onCommit={(start) => change({ fade: { ...fade, start } })}
            />
            for{' '}
            <NumberField
              label="Crossfade length"
              value={fade.seconds}
              min={0.001}
              max={3600}
              onCommit={(seconds) => change({ fade: { ...fade, seconds } })}
            />{' '}
            s
          </span>
        )}
        <CommandButton id="bake-clip" icon={Flame} text="Bake" />
      </div>
    </section>
  );
}
