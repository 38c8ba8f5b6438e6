import type { ReactElement } from 'react';
import { t } from '../../../shared/language/translate';
import type { Id, Model } from '../../../shared/model/model';
import { Check } from '../../ui/Check';
import { Row } from '../../ui/Section';
import { clipOptions } from '../animation/clip-options';

export interface ChosenClips {
  readonly leftOut: readonly Id[];
  readonly fileEach: boolean;
}

interface Props {
  readonly model: Model;
  readonly value: ChosenClips;
  readonly onChange: (value: ChosenClips) => void;
}

export function ClipChoice({ model, value, onChange }: Props): ReactElement {
  const { leftOut, fileEach } = value;
  return (
    <>
      <Row label={t('Clips')}>
        <div className="clip-choice">
          {clipOptions(model).map(([id, name]) => (
            <Check
              key={id}
              label={name}
              checked={!leftOut.includes(id)}
              onChange={(on) => onChange({ fileEach, leftOut: on ? leftOut.filter((each) => each !== id) : [...leftOut, id] })}
            />
          ))}
        </div>
      </Row>
      <Row label="">
        <Check label={t('One file for each clip')} checked={fileEach} onChange={(on) => onChange({ leftOut, fileEach: on })} />
      </Row>
    </>
  );
}
