import { type ReactElement, useState } from 'react';
import { changeMeshes } from '../../../shared/edit/mesh/change-meshes';
import { assignMaterial, setColours } from '../../../shared/edit/mesh/elements';
import { changePart } from '../../../shared/edit/parts';
import { withFreeNames } from '../../../shared/edit/scene/duplicate';
import { msg, t, tn } from '../../../shared/language/translate';
import { DEFAULT_MATERIAL } from '../../../shared/model/material';
import type { Vector } from '../../../shared/model/matrix';
import type { Mesh } from '../../../shared/model/mesh';
import { type Id, idSource, type Model } from '../../../shared/model/model';
import { reportEdit } from '../../actions/operate';
import { edit } from '../../state/document';
import { useSelection } from '../../state/selection';
import { ColourField } from '../../ui/ColourField';
import { shownName } from '../../ui/labels';
import { Row, Section } from '../../ui/Section';
import { Select } from '../../ui/Select';

function withMaterial(model: Model, mesh: Mesh, faces: Uint32Array | undefined, chosen: Id | 'new'): Model {
  const nextId = idSource(model);
  const material = chosen === 'new' ? nextId() : chosen;
  const plain = nextId();
  const fresh = [...(chosen === 'new' ? [material] : []), ...(faces && mesh.materials.length === 0 ? [plain] : [])];
  const added = withFreeNames(
    fresh.map((id) => ({ ...DEFAULT_MATERIAL, id, name: 'Material' })),
    model.materials,
  );
  return changePart({ ...model, materials: [...model.materials, ...added] }, 'meshes', mesh.id, (old) =>
    assignMaterial(old, faces, material, plain),
  );
}

/** Materials and colours for the selected faces or vertices, or a material for the whole mesh. */
export function PaintTools({ mesh, model }: { readonly mesh: Mesh; readonly model: Model }): ReactElement {
  const elements = useSelection((selection) => selection.elements);
  const [colour, setColour] = useState<Vector>([1, 1, 1]);
  const count = elements?.indices.length ?? 0;
  const title = !elements
    ? t('Whole mesh')
    : elements.kind === 'faces'
      ? tn(count, '{{count}} face selected', '{{count}} faces selected')
      : tn(count, '{{count}} vertex selected', '{{count}} vertices selected');
  const paint = (): void => {
    if (!elements) return;
    const painted = changeMeshes(model, [mesh.id], (old) => ({ mesh: setColours(old, elements, colour) }));
    edit(msg('Set vertex colours'), () => painted.model);
    if (painted.notices.length) void reportEdit(t('Vertex colours were set.'), painted.notices);
  };
  const materials = model.materials
    .filter(({ subMaterials }) => !subMaterials)
    .map((each) => [each.id, shownName(each, t('Material'))] as const);
  return (
    <Section title={title}>
      {elements?.kind !== 'vertices' && (
        <Row label={t('Material')}>
          <Select<Id | 'new' | null>
            label={t('Assign a material')}
            value={null}
            options={[[null, t('Assign…')], ...materials, ['new', t('A new material')]]}
            onChange={(chosen) =>
              chosen !== null && edit(msg('Assign material'), (old) => withMaterial(old, mesh, elements?.indices, chosen))
            }
          />
        </Row>
      )}
      {elements && (
        <Row label={t('Colour')}>
          <ColourField label={t('Vertex colour')} value={colour} onChange={setColour} />
          <button type="button" className="button" onClick={paint}>
            {t('Paint')}
          </button>
        </Row>
      )}
    </Section>
  );
}
