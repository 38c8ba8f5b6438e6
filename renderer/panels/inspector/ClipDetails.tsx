import type { ReactElement } from 'react';
import { setClipRate } from '../../../shared/edit/clip/set-clip-rate';
import { counted } from '../../../shared/formats/errors';
import { type Clip, frameCountOf, secondsOf } from '../../../shared/model/clip';
import { edit } from '../../state/document';
import { NumberField } from '../../ui/NumberField';
import { Row, Section } from '../../ui/Section';

export function ClipDetails({ clip }: { readonly clip: Clip }): ReactElement {
  const strays = clip.tracks.filter(({ frame }) => frame === null).length;
  return (
    <Section title="Timing">
      <Row label="Length">
        {secondsOf(clip).toFixed(2)} s, {counted(Math.round(frameCountOf(clip)), 'frame')}
      </Row>
      <Row label="Tracks">{clip.tracks.length + (clip.vertexTracks?.length ?? 0)}</Row>
      <Row label="Ticks a second">
        <NumberField
          label="Ticks a second"
          value={clip.ticksPerSecond}
          min={1}
          max={1e6}
          onCommit={(rate) => edit('Change tick rate', (model) => setClipRate(model, clip.id, Math.round(rate)))}
        />
      </Row>
      {clip.rateGuessed && (
        <p className="hint">The file gives no rate, so this one is a guess. It is saved only if you change it.</p>
      )}
      {strays > 0 && (
        <p className="hint">
          {counted(strays, 'track has', 'tracks have')} no frame in this file, and may be meant for another file's skeleton.
        </p>
      )}
    </Section>
  );
}
