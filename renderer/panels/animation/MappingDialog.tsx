import { type ReactElement, useMemo, useState } from 'react';
import { matchBones } from '../../../shared/edit/clip/add-clips';
import { t, tn } from '../../../shared/language/translate';
import type { Id, Model } from '../../../shared/model/model';
import type { BoneMapping, MappingRequest } from '../../state/dialogs';
import { shownName } from '../../ui/labels';
import { Actions, Modal } from '../../ui/Modal';
import { Select } from '../../ui/Select';
import { VirtualRows } from '../../ui/VirtualRows';

interface Props {
  readonly model: Model;
  readonly request: MappingRequest;
  readonly onAnswer: (mapping: BoneMapping | null) => void;
}

const ORDER = ['none', 'loose', 'exact'];

export function MappingDialog({ model, request: { source, name }, onAnswer }: Props): ReactElement {
  const matches = useMemo(
    () => matchBones(model, source).toSorted((a, b) => ORDER.indexOf(a.how) - ORDER.indexOf(b.how)),
    [model, source],
  );
  const [mapping, setMapping] = useState<BoneMapping>(new Map(matches.map((match) => [match.name, match.frame])));
  const frames = model.frames.map((frame): [Id, string] => [frame.id, shownName(frame, t('Frame'))]);
  const matched = [...mapping.values()].filter((frame) => frame !== null).length;
  return (
    <Modal
      title={tn(source.clips.length, 'Add {{count}} clip from {{name}}', 'Add {{count}} clips from {{name}}', { name })}
      onClose={() => onAnswer(null)}
    >
      <p className="muted">
        {tn(
          matches.length,
          '{{matched}} of {{count}} bone matched. Those that need a look come first.',
          '{{matched}} of {{count}} bones matched. Those that need a look come first.',
          { matched },
        )}
      </p>
      <div className="panel" style={{ height: Math.min(10, matches.length) * 32 }}>
        <VirtualRows count={matches.length} height={32}>
          {(at) => {
            const bone = matches[at].name;
            return (
              <div className="mapping-row">
                <span className={`ellipsis ${mapping.get(bone) === null ? 'kind-light' : ''}`}>{bone.toWellFormed()}</span>
                <Select
                  label={t('Frame for {{bone}}', { bone })}
                  value={mapping.get(bone) ?? null}
                  options={[[null, t('Leave out')], ...frames]}
                  onChange={(frame) => setMapping(new Map(mapping).set(bone, frame))}
                />
              </div>
            );
          }}
        </VirtualRows>
      </div>
      <Actions onCancel={() => onAnswer(null)}>
        <button type="button" className="button primary" disabled={matched === 0} onClick={() => onAnswer(mapping)}>
          {t('Add')}
        </button>
      </Actions>
    </Modal>
  );
}
