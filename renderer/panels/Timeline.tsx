import { ArrowLeftToLine, ChevronLeft, ChevronRight, Pause, Play, Repeat, Rewind } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import { secondsOfMix } from '../../shared/animation/playback';
import { type Clip, secondsOf } from '../../shared/model/clip';
import type { Id, Model } from '../../shared/model/model';
import { useDocument } from '../state/document';
import { chooseClip, currentMix, frameCountOfMix, goToFrame, usePlayback } from '../state/playback';
import { select } from '../state/selection';
import { CommandButton } from '../ui/CommandButton';
import { shownName } from '../ui/labels';
import { Select } from '../ui/Select';

const SPEEDS = [0.1, 0.25, 0.5, 1, 1.5, 2, 4];

export function Timeline({ model: { clips } }: { readonly model: Model }): ReactElement {
  const clip = usePlayback((state) => state.clip);
  const playing = usePlayback((state) => state.playing);
  const speed = usePlayback((state) => state.speed);
  const nameOf = (each: Clip): string => shownName(each, `Clip ${clips.indexOf(each) + 1}`);
  const choose = (id: Id): void => {
    chooseClip(id);
    select(id);
  };
  return (
    <section className="panel timeline" aria-label="Timeline">
      <fieldset className="clip-list" aria-label="Clips">
        {clips.map((each) => (
          <button
            type="button"
            key={each.id}
            className="button quiet"
            aria-pressed={each.id === clip}
            onClick={() => choose(each.id)}
          >
            <span className="ellipsis">{nameOf(each)}</span>
            <span className="muted">{secondsOf(each).toFixed(2)} s</span>
          </button>
        ))}
        <button type="button" className="button quiet" aria-pressed={clip === null} onClick={() => chooseClip(null)}>
          Rest pose
        </button>
      </fieldset>
      <div className="transport">
        <div className="cluster">
          <CommandButton id="first-frame" icon={ArrowLeftToLine} />
          <CommandButton id="previous-frame" icon={ChevronLeft} />
          <CommandButton id="play" icon={playing ? Pause : Play} primary />
          <CommandButton id="next-frame" icon={ChevronRight} />
          <CommandButton id="loop" icon={Repeat} />
          <CommandButton id="reverse" icon={Rewind} />
          <Select
            label="Speed"
            value={speed}
            options={SPEEDS.map((each) => [each, `${each}×`])}
            onChange={(value) => usePlayback.setState({ speed: value })}
          />
        </div>
        <TimeSlider disabled={clip === null} />
        {clips.length > 1 && (
          <BlendRow
            disabled={clip === null}
            others={clips.filter(({ id }) => id !== clip).map((each) => [each.id, nameOf(each)])}
          />
        )}
      </div>
    </section>
  );
}

/** Follows the playhead by writing to the DOM, so that playing renders no component. */
function TimeSlider({ disabled }: { readonly disabled: boolean }): ReactElement {
  const slider = useRef<HTMLInputElement>(null);
  const readout = useRef<HTMLSpanElement>(null);
  useEffect(() => {
    const show = (): void => {
      if (!slider.current || !readout.current) return;
      const mix = currentMix();
      const { phase } = usePlayback.getState();
      const [frames, seconds] = mix ? [frameCountOfMix(mix), secondsOfMix(mix)] : [0, 0];
      const text = `Frame ${Math.round(phase * frames)} / ${Math.round(frames)} · ${(phase * seconds).toFixed(2)} / ${seconds.toFixed(2)} s`;
      slider.current.max = String(frames);
      slider.current.valueAsNumber = phase * frames;
      slider.current.ariaValueText = text;
      readout.current.textContent = text;
    };
    show();
    const stops = [usePlayback.subscribe(show), useDocument.subscribe(show)];
    return () => {
      for (const stop of stops) stop();
    };
  }, []);
  return (
    <>
      <span ref={readout} className="readout" />
      <span className="caption">Time</span>
      <input
        ref={slider}
        type="range"
        aria-label="Time"
        min={0}
        step="any"
        data-steps-frames
        disabled={disabled}
        onInput={(event) => goToFrame(event.currentTarget.valueAsNumber)}
      />
    </>
  );
}

function BlendRow({ others, disabled }: { readonly others: readonly [Id, string][]; readonly disabled: boolean }): ReactElement {
  const other = usePlayback((state) => state.other);
  const blend = usePlayback((state) => state.blend);
  return (
    <>
      <span className="caption">Blend</span>
      <div className="blend">
        <Select
          label="Blend with"
          value={other}
          disabled={disabled}
          options={[[null, 'Second clip…'], ...others]}
          onChange={(id) => usePlayback.setState({ other: id })}
        />
        <input
          type="range"
          aria-label="Blend"
          aria-valuetext={`${Math.round(blend * 100)}%`}
          min={0}
          max={1}
          step={0.01}
          value={blend}
          disabled={other === null}
          onChange={(event) => usePlayback.setState({ blend: event.target.valueAsNumber })}
        />
        <span className="readout">{Math.round(blend * 100)}%</span>
      </div>
    </>
  );
}
