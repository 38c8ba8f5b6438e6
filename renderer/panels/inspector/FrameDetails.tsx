import { type ReactElement, useRef } from 'react';
import { setFrameMatrix, tidyMatrix } from '../../../shared/edit/scene/set-frame-matrix';
import { msg, t } from '../../../shared/language/translate';
import { type FileTransform, fromFileTransform, toFileTransform } from '../../../shared/model/file-transform';
import { mapVector, nearlyEqual } from '../../../shared/model/matrix';
import { byId, type Frame, type Model } from '../../../shared/model/model';
import { edit } from '../../state/document';
import { chooseClip, mainClipOf, usePlayback } from '../../state/playback';
import { hexOf } from '../../ui/ColourField';
import { optionsOf, TRANSFORM_LABELS } from '../../ui/labels';
import { NumberField } from '../../ui/NumberField';
import { Row, Section } from '../../ui/Section';

type Field = keyof typeof TRANSFORM_LABELS;

const CHANGES = { position: msg('Change position'), rotation: msg('Change rotation'), scale: msg('Change scale') };
const LIGHT_KINDS = { point: msg('Point'), spot: msg('Spot'), directional: msg('Directional') };

export function FrameDetails({ frame, model }: { readonly frame: Frame; readonly model: Model }): ReactElement {
  const clip = usePlayback(mainClipOf);
  const isMoved = byId(model.clips)
    .get(clip ?? 0)
    ?.tracks.some((track) => track.frame === frame.id);
  // Many angles give one matrix. Those that were typed stay, for as long as they describe it.
  const typed = useRef<FileTransform>(undefined);
  const describes = typed.current && nearlyEqual(tidyMatrix(fromFileTransform(typed.current, model.format)), frame.matrix, 1e-6);
  const transform = (describes && typed.current) || toFileTransform(frame.matrix, model.format);
  const change = (field: Field, axis: number, value: number): void => {
    typed.current = { ...transform, [field]: mapVector(transform[field], (old, at) => (at === axis ? value : old)) };
    const matrix = fromFileTransform(typed.current, model.format);
    // Moving leaves the other numbers exactly as the file had them.
    const kept = field === 'position' ? frame.matrix.map((old, cell) => (cell >= 12 ? matrix[cell] : old)) : matrix;
    edit(CHANGES[field], (old) => setFrameMatrix(old, frame.id, kept));
  };
  const { light, camera } = frame;
  return (
    <>
      <Section title={t('Transform')}>
        {optionsOf(TRANSFORM_LABELS).map(([field, label]) => (
          <Row key={field} label={label}>
            {[...'XYZ'].map((name, axis) => (
              <span key={name} className={`axis axis-${name}`}>
                <NumberField
                  label={`${label} ${name}`}
                  value={transform[field][axis]}
                  onCommit={(value) => change(field, axis, value)}
                />
              </span>
            ))}
          </Row>
        ))}
        {isMoved && (
          <p className="hint">
            {t('These are its values at rest, and the clip moves it.')}{' '}
            <button type="button" className="link" onClick={() => chooseClip(null)}>
              {t('Show the rest pose')}
            </button>
          </p>
        )}
      </Section>
      {light && (
        <Section title={t('Light')}>
          <Row label={t('Kind')}>{t(LIGHT_KINDS[light.kind])}</Row>
          <Row label={t('Colour')}>{hexOf(light.colour)}</Row>
          <Row label={t('Intensity')}>{light.intensity}</Row>
        </Section>
      )}
      {camera && (
        <Section title={t('Camera')}>
          <Row label={t('Field of view')}>{Math.round((camera.fieldOfView * 180) / Math.PI)}°</Row>
        </Section>
      )}
    </>
  );
}
