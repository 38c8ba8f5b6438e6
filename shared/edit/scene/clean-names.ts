import { NameBook } from '../../export/names';
import { CLEANERS, LONGEST_D3DX_NAME, type NameRule } from '../../export/x-names';
import { firstByName } from '../../model/hierarchy';
import type { Model } from '../../model/model';
import { mapSharing } from '../parts';

/** Makes every name follow the rule, and no two frames share one. */
export function cleanNames(model: Model, rule: NameRule | undefined): Model {
  const clean = (name: string): string => (rule ? CLEANERS[rule](name) : name);
  const book = new NameBook(rule === 'd3dx' ? LONGEST_D3DX_NAME : Infinity);
  const renamed = <Part extends { name: string }>(part: Part, name: string): Part =>
    name === part.name ? part : { ...part, name };
  const cleaned = <Part extends { name: string }>(parts: readonly Part[]): readonly Part[] =>
    mapSharing(parts, (part) => renamed(part, clean(part.name)));
  // Names that are right already stay, since other files may go by them.
  const staying = firstByName(model.frames.filter(({ name }) => clean(name) === name));
  for (const name of staying.keys()) book.reserve(name);
  const frames = mapSharing(model.frames, (frame) =>
    !frame.name || staying.get(frame.name) === frame ? frame : renamed(frame, book.unique(clean(frame.name))),
  );
  return { ...model, frames, meshes: cleaned(model.meshes), materials: cleaned(model.materials), clips: cleaned(model.clips) };
}
