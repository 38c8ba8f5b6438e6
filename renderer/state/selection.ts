import { create } from 'zustand';
import { PART_LISTS } from '../../shared/edit/parts';
import { byId, type Id } from '../../shared/model/model';
import { useDocument } from './document';

interface SelectionState {
  /** The last is the one that the inspector shows. */
  readonly ids: readonly Id[];
  readonly renaming: Id | null;
}

export const useSelection = create<SelectionState>(() => ({ ids: [], renaming: null }));

export function select(...ids: Id[]): void {
  useSelection.setState({ ids, renaming: null });
}

export function toggleSelected(id: Id): void {
  const { ids } = useSelection.getState();
  useSelection.setState({ ids: ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id] });
}

useDocument.subscribe(({ model, openCount }, before) => {
  const { ids } = useSelection.getState();
  const exists = (id: Id): boolean =>
    !!model && openCount === before.openCount && PART_LISTS.some((list) => byId<{ id: Id }>(model[list]).has(id));
  if (!ids.every(exists)) useSelection.setState({ ids: ids.filter(exists), renaming: null });
});
