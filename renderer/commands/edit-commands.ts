import { deleteParts } from '../../shared/edit/scene/delete-parts';
import { duplicate, withFreeNames } from '../../shared/edit/scene/duplicate';
import { addFrame } from '../../shared/edit/scene/reparent';
import { msg, t } from '../../shared/language/translate';
import { byId, EMPTY_MODEL, type Id, type Model } from '../../shared/model/model';
import { addModel } from '../actions/add-model';
import { deleteSelectedKeys } from '../actions/keys';
import { runOperation } from '../actions/operate';
import { edit, redo, undo, useDocument } from '../state/document';
import { useKeying } from '../state/keying';
import { usePlayback } from '../state/playback';
import { select, useSelection } from '../state/selection';
import { useTools } from '../state/tools';
import type { Command } from './command';

function addFrameUnder(model: Model, parent: Id | null): void {
  const [{ name }] = withFreeNames<{ name: string }>([{ name: 'Frame' }], model.frames);
  const changed = addFrame(model, parent, name);
  const { id } = changed.frames[changed.frames.length - 1];
  edit(msg('Add a frame'), () => changed);
  useSelection.setState({ ids: [id], elements: null, renaming: id });
}

function duplicateParts(model: Model, ids: readonly Id[]): void {
  const { model: changed, copies } = duplicate(model, ids);
  if (copies.length === 0) return;
  edit(msg('Duplicate'), () => changed);
  select(...copies);
}

const midSentence = (label: string): string => t(label).replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase());

export function editCommands(): Command[] {
  const { past, future } = useDocument.getState();
  const model = useDocument.getState().model ?? EMPTY_MODEL;
  const { ids, elements } = useSelection.getState();
  const parent = byId(model.frames).get(ids.at(-1) ?? 0)?.id ?? null;
  const hasKeys = useKeying.getState().keys.length > 0;
  const isPosed = usePlayback.getState().draft !== null;
  const isOpen = model !== EMPTY_MODEL;
  const enabled = ids.length > 0;
  const [undone, redone] = [isPosed ? msg('Pose') : past.at(-1)?.label, future.at(-1)?.label];
  return [
    {
      id: 'undo',
      group: msg('Edit'),
      label: undone ? t('Undo {{action}}', { action: midSentence(undone) }) : t('Undo'),
      shortcut: 'Mod+Z',
      enabled: isPosed || past.length > 0,
      run: isPosed ? () => usePlayback.setState({ draft: null }) : undo,
    },
    {
      id: 'redo',
      group: msg('Edit'),
      label: redone ? t('Redo {{action}}', { action: midSentence(redone) }) : t('Redo'),
      shortcut: 'Mod+Shift+Z',
      otherShortcut: 'Mod+Y',
      enabled: future.length > 0,
      run: redo,
    },
    {
      id: 'rename',
      group: msg('Edit'),
      label: t('Rename'),
      shortcut: 'F2',
      enabled,
      startsGroup: true,
      run: () => useSelection.setState({ renaming: ids.at(-1) }),
    },
    {
      id: 'delete',
      group: msg('Edit'),
      label: hasKeys ? t('Delete keys') : t('Delete'),
      shortcut: 'Delete',
      otherShortcut: 'Backspace',
      enabled:
        hasKeys || (enabled && (!!elements || useTools.getState().picking === 'objects' || !byId(model.meshes).has(ids[0]))),
      run() {
        if (hasKeys) return deleteSelectedKeys();
        return elements
          ? runOperation(elements.kind === 'faces' ? msg('Delete faces') : msg('Delete vertices'), ids, [
              'deleteElements',
              elements,
            ])
          : edit(msg('Delete'), (old) => deleteParts(old, ids));
      },
    },
    {
      id: 'duplicate',
      group: msg('Edit'),
      label: t('Duplicate'),
      shortcut: 'Mod+D',
      enabled: enabled && !elements,
      run: () => duplicateParts(model, ids),
    },
    {
      id: 'add-frame',
      group: msg('Edit'),
      label: t('Add a frame'),
      enabled: isOpen,
      startsGroup: true,
      run: () => addFrameUnder(model, parent),
    },
    { id: 'add-model', group: msg('Edit'), label: t('Add a model file…'), enabled: isOpen, run: () => addModel(parent) },
    {
      id: 'deselect',
      group: msg('Edit'),
      label: t('Select nothing'),
      shortcut: 'Escape',
      enabled,
      startsGroup: true,
      run: () => select(),
    },
  ];
}
