import { useVirtualizer } from '@tanstack/react-virtual';
import { Plus } from 'lucide-react';
import { type KeyboardEvent, type MouseEvent, type ReactElement, useEffect, useMemo, useRef, useState } from 'react';
import { t } from '../../../shared/language/translate';
import type { Model } from '../../../shared/model/model';
import { setHidden } from '../../actions/visibility';
import { select, toggleSelected, useSelection } from '../../state/selection';
import { useTools } from '../../state/tools';
import { CommandButton } from '../../ui/CommandButton';
import { OutlinerRow, ROW_HEIGHT } from './OutlinerRow';
import { ancestorKeys, matchingRows, type OutlineRow, outlineOf, visibleRows } from './outline';
import { useReparenting } from './use-reparenting';

/** A model with more rows than this opens with its deeper frames folded. */
const ROWS_SHOWN_WHOLE = 40;

export function Outliner({ model }: { readonly model: Model }): ReactElement {
  const { ids, renaming } = useSelection();
  const [folds, setFolds] = useState<ReadonlyMap<string, boolean>>(new Map());
  const [query, setQuery] = useState('');
  const hidden = useTools((tools) => tools.hidden);
  const { receiver, dragging, receiving } = useReparenting();
  const all = useMemo(() => outlineOf(model), [model]);
  const { rows, isFolded } = useMemo(() => {
    const folded = ({ key, depth }: OutlineRow): boolean => folds.get(key) ?? (all.length > ROWS_SHOWN_WHOLE && depth >= 2);
    return { rows: query.trim() ? matchingRows(all, query) : visibleRows(all, folded), isFolded: folded };
  }, [all, folds, query]);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
    paddingStart: 4,
    paddingEnd: 8,
  });
  const fold = (keys: readonly string[], folded: boolean): void =>
    setFolds((old) => new Map([...old, ...keys.map((key) => [key, folded] as const)]));

  const current = ids.at(-1);
  const place = rows.findIndex(({ part }) => part.id === current);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new selection unfolds, so that the user can fold it away again
  useEffect(() => {
    const row = place < 0 && all.find(({ part }) => part.id === current);
    if (row) fold(ancestorKeys(all, row), false);
  }, [current, renaming, query, all.length, receiver]);
  useEffect(() => {
    if (place >= 0) list.scrollToIndex(place);
  }, [place, list]);

  const onClick = (event: MouseEvent, at: number): void => {
    if (event.ctrlKey || event.metaKey) toggleSelected(rows[at].part.id);
    else if (event.shiftKey && place >= 0)
      useSelection.setState({
        elements: null,
        ids: [...new Set([...ids, ...rows.slice(Math.min(at, place), Math.max(at, place) + 1).map(({ part }) => part.id)])],
      });
    else select(rows[at].part.id);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const row: OutlineRow | undefined = rows[place];
    const go = (to: OutlineRow | undefined): void => to && select(to.part.id);
    const isOpen = row?.hasChildren && !isFolded(row);
    const actions: Record<string, (() => void) | undefined> = {
      ArrowDown: () => go(rows[place + 1]),
      ArrowUp: () => go(rows[Math.max(0, place - 1)]),
      ArrowRight: () => (isOpen ? go(rows[place + 1]) : fold([row?.key ?? ''], false)),
      ArrowLeft: () => (isOpen ? fold([row.key], true) : go(rows.find(({ key }) => key === row?.parentKey))),
      Home: () => go(rows[0]),
      End: () => go(rows.at(-1)),
    };
    const action = event.target === event.currentTarget ? actions[event.key] : undefined;
    if (action) event.preventDefault();
    action?.();
  };

  const selected = useMemo(() => new Set(ids), [ids]);
  return (
    <aside className="panel" aria-label={t('Outliner')}>
      <h2>{t('Outliner')}</h2>
      <div className="cluster outliner-bar">
        <input
          className="field"
          type="search"
          aria-label={t('Search the outliner')}
          placeholder={t('Search')}
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        <CommandButton id="add-frame" icon={Plus} />
      </div>
      {rows.length === 0 && query && <p className="empty">{t('No name matches.')}</p>}
      <div
        ref={scroller}
        className="tree"
        role="tree"
        aria-label={t('Frames, meshes and materials')}
        aria-multiselectable
        aria-activedescendant={place >= 0 ? `row-${place}` : undefined}
        tabIndex={0}
        onKeyDown={onKeyDown}
        {...receiving(null)}
      >
        <div style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => (
            <OutlinerRow
              key={rows[index].key}
              id={`row-${index}`}
              row={rows[index]}
              top={start}
              startsMaterials={index > 0 && rows[index].kind === 'material' && rows[index - 1].kind !== 'material'}
              selected={selected.has(rows[index].part.id)}
              folded={isFolded(rows[index])}
              renaming={index === place && renaming === current}
              hidden={hidden.has(rows[index].part.id)}
              receives={receiver === rows[index].key}
              dragProps={{ ...dragging(rows[index]), ...receiving(rows[index]) }}
              onHide={(hides) => setHidden(model, [rows[index].part.id], hides)}
              onClick={(event) => onClick(event, index)}
              onFold={(folded) => fold([rows[index].key], folded)}
            />
          ))}
        </div>
      </div>
    </aside>
  );
}
