import { type MouseEvent, type ReactElement, useEffect, useMemo, useState } from 'react';
import { verticesOf } from '../../../shared/edit/mesh/elements';
import type { Model } from '../../../shared/model/model';
import { selectElements, useSelection } from '../../state/selection';
import { shownName } from '../../ui/labels';
import { VirtualRows } from '../../ui/VirtualRows';
import { TABLES } from './mesh-tables';
import { useShownMesh } from './use-shown-mesh';

type TableName = keyof typeof TABLES;

export function DataTables({ model }: { readonly model: Model }): ReactElement {
  const mesh = useShownMesh(model);
  const elements = useSelection((selection) => selection.elements);
  const [name, setName] = useState<TableName>('Vertices');
  const kind = elements?.kind;
  useEffect(() => setName((old) => (kind === 'faces' ? 'Faces' : kind && old === 'Faces' ? 'Vertices' : old)), [kind]);
  const table = useMemo(() => mesh && TABLES[name](mesh, model), [name, mesh, model]);
  const marked = useMemo(() => {
    if (!mesh || !elements) return new Set<number>();
    return new Set(table?.kind === 'vertices' ? verticesOf(mesh, elements) : elements.kind === 'faces' ? elements.indices : []);
  }, [mesh, elements, table]);
  if (!mesh || !table) return <p className="empty">Select a mesh to see its vertices, faces and weights.</p>;

  const last = [...marked].at(-1);
  const choose = ({ ctrlKey, metaKey, shiftKey }: MouseEvent, row: number): void => {
    const from = shiftKey ? (last ?? row) : row;
    const indices = new Uint32Array(Math.abs(row - from) + 1).map((_, at) => from + at * Math.sign(row - from));
    selectElements(mesh.id, { kind: table.kind, indices }, shiftKey ? 'add' : ctrlKey || metaKey ? 'toggle' : 'replace');
  };
  const cells = (texts: readonly string[]): ReactElement[] =>
    texts.map((text, at) => (
      <span key={table.headings[at - 1] ?? '#'} className="ellipsis">
        {text.toWellFormed()}
      </span>
    ));
  return (
    <section className="panel" aria-label="Data">
      <div className="dock-bar">
        {(Object.keys(TABLES) as TableName[]).map((each) => (
          <button type="button" key={each} className="button quiet" aria-pressed={each === name} onClick={() => setName(each)}>
            {each}
          </button>
        ))}
        <span className="muted ellipsis">
          {shownName(mesh, 'Mesh')}: {table.count.toLocaleString('en')} rows
        </span>
      </div>
      <div className="table-row muted">{cells(['#', ...table.headings])}</div>
      <VirtualRows count={table.count} height={22} current={last}>
        {(row) => (
          <button type="button" className="table-row" aria-pressed={marked.has(row)} onClick={(event) => choose(event, row)}>
            {cells([String(row), ...table.row(row)])}
          </button>
        )}
      </VirtualRows>
    </section>
  );
}
