import { type ReactElement, useRef } from 'react';
import { setFrameMatrix, tidyMatrix } from '../../../shared/edit/scene/set-frame-matrix';
import { type FileTransform, fromFileTransform, toFileTransform } from '../../../shared/model/file-transform';
import { mapVector, nearlyEqual } from '../../../shared/model/matrix';
import { byId, type Frame, type Model } from '../../../shared/model/model';
import { edit } from '../../state/document';
import { chooseClip, mainClipOf, usePlayback } from '../../state/playback';
import { hexOf } from '../../ui/ColourField';
import { NumberField } from '../../ui/NumberField';
import { Row, Section } from '../../ui/Section';

const FIELDS = { position: 'Position', rotation: 'Rotation', scale: 'Scale' } as const;
type Field = keyof typeof FIELDS;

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
    edit(`Change ${field}`, (old) => setFrameMatrix(old, frame.id, kept));
  };
  const { light, camera } = frame;
  return (
    <>
      <Section title="Transform">
        {(Object.keys(FIELDS) as Field[]).map((field) => (
          <Row key={field} label={FIELDS[field]}>
            {[...'XYZ'].map((name, axis) => (
              <span key={name} className={`axis axis-${name}`}>
                <NumberField
                  label={`${FIELDS[field]} ${name}`}
                  value={transform[field][axis]}
                  onCommit={(value) => change(field, axis, value)}
                />
              </span>
            ))}
          </Row>
        ))}
        {isMoved && (
          <p className="hint">
            These are its values at rest, and the clip moves it.{' '}
            <button type="button" className="link" onClick={() => chooseClip(null)}>
              Show the rest pose
            </button>
          </p>
        )}
      </Section>
      {light && (
        <Section title="Light">
          <Row label="Kind">{light.kind}</Row>
          <Row label="Colour">{hexOf(light.colour)}</Row>
          <Row label="Intensity">{light.intensity}</Row>
        </Section>
      )}
      {camera && (
        <Section title="Camera">
          <Row label="Field of view">{Math.round((camera.fieldOfView * 180) / Math.PI)}°</Row>
        </Section>
      )}
    </>
  );
}
