import type { Operation } from '../../shared/edit/operations';
import { meshesUnder } from '../../shared/edit/scene/chosen-parts';
import { msg, t } from '../../shared/language/translate';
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
      label: msg('Weld'),
      asks: {
        label: t('Distance'),
        value: 0.0001,
        min: 0,
        hint: t('Vertices this close become one. UV seams, colours and weights are kept.'),
      },
      operation: (distance) => ['weld', distance],
    },
    {
      label: msg('Recompute normals'),
      asks: { label: t('Angle'), value: 60, min: 0, max: 180, hint: t('Edges sharper than this many degrees stay hard.') },
      operation: (degrees) => ['recomputeNormals', degrees],
    },
    { label: msg('Flip faces'), operation: ['flipFaces', elements?.kind === 'faces' ? elements.indices : undefined] },
    { label: msg('Flip V'), operation: ['flipV'] },
    { label: msg('Triangulate'), operation: ['triangulate'] },
    { label: msg('Merge'), operation: ['merge'], startsGroup: true },
    { label: msg('Split by material'), operation: ['splitByMaterial'] },
    {
      label: msg('Split to a vertex limit'),
      asks: { label: t('Vertices'), value: 65_535, min: 3, hint: t('The most that one mesh may have.') },
      operation: (most) => ['splitToVertices', Math.floor(most)],
    },
    { label: msg('Optimise for the vertex cache'), operation: ['optimise'], startsGroup: true },
    {
      label: msg('Simplify'),
      asks: { label: t('Keep %'), value: 50, min: 0.1, max: 100, hint: t('The share of the triangles to aim for.') },
      operation: (percent) => ['simplify', percent / 100],
    },
    {
      label: msg('Limit and normalise weights'),
      asks: { label: t('Bones'), value: 4, min: 1, hint: t('The most that may move one vertex.') },
      operation: (most) => ['limitWeights', Math.floor(most)],
    },
  ];
}

/** They work on the selected meshes, or on all when nothing is selected. */
export function meshCommands(): Command[] {
  const { model } = useDocument.getState();
  return entries().map((entry) => ({
    id: `mesh ${entry.label}`,
    group: msg('Mesh'),
    label: 'asks' in entry ? `${t(entry.label)}…` : t(entry.label),
    enabled: !!model?.meshes.length,
    startsGroup: entry.startsGroup,
    async run() {
      const ids = useSelection.getState().ids.filter((id) => !model?.clips.some((clip) => clip.id === id));
      const meshes = model ? meshesUnder(model, ids) : [];
      if (ids.length && meshes.length === 0)
        return toast(t('The selection holds no mesh. Select one, or nothing to work on all.'));
      if (!('asks' in entry)) return runOperation(entry.label, meshes, entry.operation);
      const value = await askNumber(t(entry.label), entry.asks);
      if (value !== undefined) await runOperation(entry.label, meshes, entry.operation(value));
    },
  }));
}
