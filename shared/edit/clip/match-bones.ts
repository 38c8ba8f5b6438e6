import { type FrameLink, keysOf, type Track } from '../../model/clip';
import { firstByName, groupBy, hierarchyOf } from '../../model/hierarchy';
import { byId, type Id, type Model } from '../../model/model';
import { withShearFolded } from './fold-shear';

export interface BoneMatch {
  readonly name: string;
  readonly frame: Id | null;
  readonly how: 'exact' | 'loose' | 'none';
}

export function boneName({ frames }: Model, { frame, frameName }: FrameLink): string {
  return byId(frames).get(frame ?? 0)?.name ?? frameName;
}

export function hasKeys(track: Track): boolean {
  return keysOf(track).some(({ times }) => times.length > 0);
}

const letters = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '');

/** With its namespace first, since `.x` turns "rig:Hips" into "rig_Hips". */
const LOOSE_FORMS = [letters, (name: string): string => letters(name.split(/[:|/]/).at(-1) ?? '')];

/** The model's frame for each name that the source's clips move. */
export function matchBones(model: Model, source: Model): BoneMatch[] {
  const folded = withShearFolded(source);
  const names = new Set(folded.clips.flatMap(({ tracks }) => tracks.filter(hasKeys).map((track) => boneName(folded, track))));
  return matchNames(model, names);
}

/** A loose match is made only where it has no rival. */
export function matchNames(model: Model, names: ReadonlySet<string>): BoneMatch[] {
  const { order } = hierarchyOf(model.frames);
  const exact = firstByName(order);
  const matches = new Map<string, BoneMatch>();
  for (const name of names) {
    const frame = name ? exact.get(name) : undefined;
    if (frame) matches.set(name, { name, frame: frame.id, how: 'exact' });
  }
  for (const formOf of LOOSE_FORMS) {
    const taken = new Set([...matches.values()].map(({ frame }) => frame));
    const free = groupBy(
      order.filter(({ id }) => !taken.has(id)),
      ({ name }) => formOf(name),
    );
    for (const [form, [name, rival]] of groupBy(
      [...names].filter((each) => !matches.has(each)),
      formOf,
    )) {
      const frames = free.get(form);
      if (form && rival === undefined && frames?.length === 1) matches.set(name, { name, frame: frames[0].id, how: 'loose' });
    }
  }
  return [...names].map((name) => matches.get(name) ?? { name, frame: null, how: 'none' });
}
