import { type ReactElement, useMemo } from 'react';
import { rereadNames } from '../../../shared/edit/reread-names';
import { isUtf16 } from '../../../shared/formats/encoding';
import { msg, t } from '../../../shared/language/translate';
import { type Model, TEXT_ENCODINGS, type TextEncoding } from '../../../shared/model/model';
import { type Counts, summarise } from '../../../shared/model/summary';
import { chooseTextureFolder } from '../../actions/textures';
import { edit, useDocument } from '../../state/document';
import { useTextures } from '../../state/textures';
import { ENCODING_LABELS, FORMAT_LABELS, optionsOf, X_FORMAT_LABELS } from '../../ui/labels';
import { formatNumber } from '../../ui/parse-number';
import { Notes, Row, Section } from '../../ui/Section';
import { Select } from '../../ui/Select';

const COUNT_LABELS: Readonly<Record<keyof Counts, string>> = {
  frames: msg('Frames'),
  meshes: msg('Meshes'),
  vertices: msg('Vertices'),
  faces: msg('Faces'),
  triangles: msg('Triangles'),
  materials: msg('Materials'),
  bones: msg('Bones'),
  clips: msg('Clips'),
};

export function ModelDetails({ model }: { readonly model: Model }): ReactElement {
  const notices = useDocument((state) => state.notices);
  const textures = useTextures((state) => state.byPath);
  const { counts, bounds } = useMemo(() => summarise(model), [model]);
  const absent = [...textures].flatMap(([path, state]) =>
    state.status === 'missing' ? path : state.status === 'unreadable' ? `${path}: ${state.reason}` : [],
  );
  const reread = async (encoding: TextEncoding): Promise<void> => {
    const changed = await rereadNames(model, encoding);
    edit(msg('Change encoding'), (now) => (now === model ? changed : now));
  };
  return (
    <>
      {absent.length > 0 && (
        <Section title={t('Missing textures')}>
          <ul className="notes">
            {absent.map((path) => (
              <li key={path}>{path.toWellFormed()}</li>
            ))}
          </ul>
          <button type="button" className="button" onClick={chooseTextureFolder}>
            {t('Find in a folder…')}
          </button>
        </Section>
      )}
      {notices.length > 0 && (
        <Section title={t('Notices')}>
          <Notes notes={notices} />
        </Section>
      )}
      <Section title={t('File')}>
        <Row label={t('Format')}>
          {[t(FORMAT_LABELS[model.format]), model.x && t(X_FORMAT_LABELS[model.x.format]).toLowerCase()]
            .filter(Boolean)
            .join(', ')}
        </Row>
        <Row label={t('Names')}>
          <Select
            label={t('Read names as')}
            value={model.encoding}
            disabled={isUtf16(model.encoding)}
            options={optionsOf(
              ENCODING_LABELS,
              TEXT_ENCODINGS.filter((each) => isUtf16(each) === isUtf16(model.encoding)),
            )}
            onChange={reread}
          />
        </Row>
        {bounds && (
          <Row label={t('Size')}>
            {bounds.max.map((value, axis) => formatNumber(Number((value - bounds.min[axis]).toPrecision(4)))).join(' × ')}
          </Row>
        )}
      </Section>
      <Section title={t('Counts')}>
        {optionsOf(COUNT_LABELS).map(([name, label]) => (
          <Row key={name} label={label}>
            {counts[name].toLocaleString('en')}
          </Row>
        ))}
      </Section>
    </>
  );
}
