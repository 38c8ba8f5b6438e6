import type { ReactElement } from 'react';
import { type Attribute, faceCount, type Mesh, triangleCount, vertexCount } from '../../../shared/model/mesh';
import { byId, type Model } from '../../../shared/model/model';
import { select } from '../../state/selection';
import { shownName } from '../../ui/labels';
import { Row, Section } from '../../ui/Section';
import { Swatch } from '../Swatch';
import { PaintTools } from './PaintTools';

const MEANINGS = {
  normal: 'normals',
  uv: 'UVs',
  colour: 'colours',
  tangent: 'tangents',
  binormal: 'binormals',
  other: 'other data',
} as const;

function describe({ meaning, set }: Attribute): string[] {
  return meaning === 'faceNormal' ? [] : [set ? `${MEANINGS[meaning]} ${set + 1}` : MEANINGS[meaning]];
}

export function MeshDetails({ mesh, model }: { readonly mesh: Mesh; readonly model: Model }): ReactElement {
  const materials = [...new Set(mesh.materials)].flatMap((id) => byId(model.materials).get(id) ?? []);
  const holders = model.frames.filter((frame) => frame.meshes.includes(mesh.id));
  return (
    <>
      <PaintTools mesh={mesh} model={model} />
      <Section title="Geometry">
        <Row label="Vertices">{vertexCount(mesh).toLocaleString('en')}</Row>
        <Row label="Faces">{faceCount(mesh).toLocaleString('en')}</Row>
        <Row label="Triangles">{triangleCount(mesh).toLocaleString('en')}</Row>
        <Row label="Has">{[...new Set(mesh.attributes.flatMap(describe))].join(', ') || 'positions only'}</Row>
        {mesh.skin && <Row label="Bones">{mesh.skin.length}</Row>}
        {holders.slice(0, 5).map((frame) => (
          <Row key={frame.id} label="In frame">
            <button type="button" className="link ellipsis" onClick={() => select(frame.id)}>
              {shownName(frame, 'Frame')}
            </button>
          </Row>
        ))}
      </Section>
      <Section title="Materials">
        {materials.map((material) => (
          <button type="button" key={material.id} className="button quiet wide" onClick={() => select(material.id)}>
            <Swatch material={material} size={18} />
            <span className="ellipsis">{shownName(material, 'Material')}</span>
          </button>
        ))}
        {materials.length === 0 && <p className="muted">None, so it is drawn grey.</p>}
      </Section>
    </>
  );
}
