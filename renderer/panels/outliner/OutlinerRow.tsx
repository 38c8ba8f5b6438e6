import { Bone, Box, ChevronRight, Eye, EyeOff, Lightbulb, type LucideIcon, Move3d, Spline, Video } from 'lucide-react';
import type { MouseEvent, ReactElement } from 'react';
import { rename } from '../../../shared/edit/rename';
import { msg, t } from '../../../shared/language/translate';
import { edit } from '../../state/document';
import { useSelection } from '../../state/selection';
import { shownName } from '../../ui/labels';
import { Swatch } from '../../ui/Swatch';
import { TextField } from '../../ui/TextField';
import type { OutlineRow, RowKind } from './outline';
import type { DragProps } from './use-reparenting';

export const ROW_HEIGHT = 26;
const INDENT = 12;
const DEEPEST_INDENT = 12;

const ICONS: Readonly<Record<Exclude<RowKind, 'material'>, LucideIcon>> = {
  frame: Move3d,
  bone: Bone,
  light: Lightbulb,
  camera: Video,
  shape: Spline,
  mesh: Box,
};

const UNNAMED: Readonly<Record<RowKind, string>> = {
  frame: msg('Frame'),
  bone: msg('Bone'),
  light: msg('Light'),
  camera: msg('Camera'),
  shape: msg('Shape'),
  mesh: msg('Mesh'),
  material: msg('Material'),
};

interface Props {
  readonly id: string;
  readonly row: OutlineRow;
  readonly top: number;
  readonly startsMaterials: boolean;
  readonly selected: boolean;
  readonly folded: boolean;
  readonly renaming: boolean;
  readonly hidden: boolean;
  readonly receives: boolean;
  readonly dragProps: DragProps;
  readonly onHide: (hides: boolean) => void;
  readonly onClick: (event: MouseEvent) => void;
  readonly onFold: (folded: boolean) => void;
}

export function OutlinerRow({
  id,
  row: { part, kind, depth, hasChildren },
  top,
  startsMaterials,
  selected,
  folded,
  renaming,
  hidden,
  receives,
  dragProps,
  onHide,
  onClick,
  onFold,
}: Props): ReactElement {
  const Icon = kind === 'material' ? undefined : ICONS[kind];
  const name = shownName(part, t(UNNAMED[kind]));
  const toggle = (event: MouseEvent): void => {
    event.stopPropagation();
    onFold(!folded);
  };
  const toggleHidden = (event: MouseEvent): void => {
    event.stopPropagation();
    onHide(!hidden);
  };
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the tree holds the focus and handles the keys
    <div
      id={id}
      className={`tree-row ${startsMaterials ? 'ruled' : ''} ${hidden ? 'hidden' : ''} ${receives ? 'receives' : ''}`}
      {...(!renaming && dragProps)}
      role="treeitem"
      aria-label={name}
      aria-level={depth + 1}
      aria-selected={selected}
      aria-expanded={hasChildren ? !folded : undefined}
      style={{ top, height: ROW_HEIGHT, paddingLeft: 4 + Math.min(depth, DEEPEST_INDENT) * INDENT }}
      onClick={onClick}
      onDoubleClick={() => useSelection.setState({ renaming: part.id })}
    >
      <span className="twisty" aria-hidden onClick={toggle} onDoubleClick={(event) => event.stopPropagation()}>
        {hasChildren && <ChevronRight size={14} />}
      </span>
      {Icon ? <Icon size={14} className={`kind-${kind}`} /> : 'maps' in part && <Swatch material={part} size={14} />}
      {renaming ? (
        <TextField
          label={t('New name')}
          autoFocus
          value={part.name}
          onClick={(event) => event.stopPropagation()}
          onCommit={(text) => edit(msg('Rename'), (model) => rename(model, part.id, text))}
          onDone={() => useSelection.setState({ renaming: null })}
        />
      ) : (
        <span className={`ellipsis ${part.name ? '' : 'muted'}`} title={name}>
          {name}
        </span>
      )}
      {kind !== 'material' && (
        <button
          type="button"
          className="eye"
          tabIndex={-1}
          aria-label={hidden ? t('Show') : t('Hide')}
          onClick={toggleHidden}
          onDoubleClick={(event) => event.stopPropagation()}
        >
          {hidden ? <EyeOff size={14} /> : <Eye size={14} />}
        </button>
      )}
    </div>
  );
}
