import type { Operation } from '../../shared/edit/operations';
import { meshesUnder } from '../../shared/edit/scene/chosen-parts';
import { runOperation } from '../actions/operate';
import { askNumber, type NumberRequest } from '../state/dialogs';
import { useDocument } from '../state/document';
import { useSelection } from '../state/selection';
import { toast } from '../state/toasts';
import type { Command } from './command';

type Entry = { readonly label: string; readonly startsGroup?: boolean } & (
  | { readonly operation: Operation }
  | { readonly asks: NumberRequest; readonly operation: (value: number) => Operation }
);

function entries(): Entry[] {
  const { elements } = useSelection.getState();
  return [
    {
      label: 'Weld',
      asks: {
        label: 'Distance',
        value: 0.0001,
        min: 0,
        hint: 'Vertices this close become one. UV seams, colours and weights are kept.',
      },
      operation: (distance) => ['weld', distance],
    },
    {
      label: 'Recompute normals',
      asks: { label: 'Angle', value: 60, min: 0, max: 180, hint: 'Edges sharper than this many degrees stay hard.' },
      operation: (degrees) => ['recomputeNormals', degrees],
    },
    { label: 'Flip faces', operation: ['flipFaces', elements?.kind === 'faces' ? elements.indices : undefined] },
    { label: 'Flip V', operation: ['flipV'] },
    { label: 'Triangulate', operation: ['triangulate'] },
    { label: 'Merge', operation: ['merge'], startsGroup: true },
    { label: 'Split by material', operation: ['splitByMaterial'] },
    {
      label: 'Split to a vertex limit',
      asks: { label: 'Vertices', value: 65_535, min: 3, hint: 'The most that one mesh may have.' },
      operation: (most) => ['splitToVertices', Math.floor(most)],
    },
    { label: 'Optimise for the vertex cache', operation: ['optimise'], startsGroup: true },
    {
      label: 'Simplify',
      asks: { label: 'Keep %', value: 50, min: 0.1, max: 100, hint: 'The share of the triangles to aim for.' },
      operation: (percent) => ['simplify', percent / 100],
    },
    {
      label: 'Limit and normalise weights',
      asks: { label: 'Bones', value: 4, min: 1, hint: 'The most that may move one vertex.' },
      operation: (most) => ['limitWeights', Math.floor(most)],
    },
  ];
}

/** They work on the selected meshes, or on all when nothing is selected. */
export function meshCommands(): Command[] {
  const { model } = useDocument.getState();
  return entries().map((entry) => ({
    id: `mesh ${entry.label}`,
    group: 'Mesh',
    label: 'asks' in entry ? `${entry.label}…` : entry.label,
    enabled: !!model?.meshes.length,
    startsGroup: entry.startsGroup,
    async run() {
      const ids = useSelection.getState().ids.filter((id) => !model?.clips.some((clip) => clip.id === id));
      const meshes = model ? meshesUnder(model, ids) : [];
      if (ids.length && meshes.length === 0) return toast('The selection holds no mesh. Select one, or nothing to work on all.');
      if (!('asks' in entry)) return runOperation(entry.label, meshes, entry.operation);
      const value = await askNumber(entry.label, entry.asks);
      if (value !== undefined) await runOperation(entry.label, meshes, entry.operation(value));
    },
  }));
}
