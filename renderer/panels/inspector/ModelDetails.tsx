import { type ReactElement, useMemo } from 'react';
import { rereadNames } from '../../../shared/edit/reread-names';
import { isUtf16 } from '../../../shared/formats/encoding';
import { type Model, TEXT_ENCODINGS, type TextEncoding } from '../../../shared/model/model';
import { summarise } from '../../../shared/model/summary';
import { chooseTextureFolder } from '../../actions/textures';
import { edit, useDocument } from '../../state/document';
import { useTextures } from '../../state/textures';
import { ENCODING_LABELS, FORMAT_LABELS, optionsOf, X_FORMAT_LABELS } from '../../ui/labels';
import { formatNumber } from '../../ui/parse-number';
import { Notes, Row, Section } from '../../ui/Section';
import { Select } from '../../ui/Select';

export function ModelDetails({ model }: { readonly model: Model }): ReactElement {
  const notices = useDocument((state) => state.notices);
  const textures = useTextures((state) => state.byPath);
  const { counts, bounds } = useMemo(() => summarise(model), [model]);
  const absent = [...textures].flatMap(([path, state]) =>
    state.status === 'missing' ? path : state.status === 'unreadable' ? `${path}: ${state.reason}` : [],
  );
  const reread = async (encoding: TextEncoding): Promise<void> => {
    const changed = await rereadNames(model, encoding);
    edit('Change encoding', (now) => (now === model ? changed : now));
  };
  return (
    <>
      {absent.length > 0 && (
        <Section title="Missing textures">
          <ul className="notes">
            {absent.map((path) => (
              <li key={path}>{path.toWellFormed()}</li>
            ))}
          </ul>
          <button type="button" className="button" onClick={chooseTextureFolder}>
            Find in a folder…
          </button>
        </Section>
      )}
      {notices.length > 0 && (
        <Section title="Notices">
          <Notes notes={notices} />
        </Section>
      )}
      <Section title="File">
        <Row label="Format">
          {[FORMAT_LABELS[model.format], model.x && X_FORMAT_LABELS[model.x.format].toLowerCase()].filter(Boolean).join(', ')}
        </Row>
        <Row label="Names">
          <Select
            label="Read names as"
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
          <Row label="Size">
            {bounds.max.map((value, axis) => formatNumber(Number((value - bounds.min[axis]).toPrecision(4)))).join(' × ')}
          </Row>
        )}
      </Section>
      <Section title="Counts">
        {Object.entries(counts).map(([name, count]) => (
          <Row key={name} label={name.replace(/^./, (first) => first.toUpperCase())}>
            {count.toLocaleString('en')}
          </Row>
        ))}
      </Section>
    </>
  );
}
