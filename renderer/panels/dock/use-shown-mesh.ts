import { useMemo } from 'react';
import { meshesUnder } from '../../../shared/edit/scene/chosen-parts';
import type { Mesh } from '../../../shared/model/mesh';
import { byId, type Model } from '../../../shared/model/model';
import { useSelection } from '../../state/selection';

/** The first mesh of the selection, or the model's only one. */
export function useShownMesh(model: Model): Mesh | undefined {
  const id = useSelection(({ ids }) => ids.at(-1) ?? 0);
  return useMemo(
    () => (model.meshes.length === 1 ? model.meshes[0] : byId(model.meshes).get(meshesUnder(model, [id])[0])),
    [model, id],
  );
}
