import { ModelError, messageOf } from '../../formats/errors';
import { t } from '../../language/translate';
import type { Clip } from '../../model/clip';
import { byId, type Id, idSource, type Model } from '../../model/model';
import type { XShell } from '../../model/native';
import { withFreeNames } from '../scene/duplicate';
import type { FrameRange } from './join-clips';
import { trimClip } from './reshape-clip';

export { formatRanges, parseRanges } from './range-text';

const UNNAMED = 'Clip';

/** Puts a clip for each range in the place of the one that they are cut from. The first keeps its id. */
export function splitClip(model: Model, clipId: Id, ranges: readonly FrameRange[]): Model {
  const clip = byId(model.clips).get(clipId);
  if (!clip || ranges.length === 0) return model;
  const nextId = idSource(model);
  const pieces = ranges.map((range, at) => {
    const piece = { ...pieceOf(clip, range), name: range.name || clip.name || UNNAMED };
    return at === 0 ? piece : copyOf(piece, nextId());
  });
  const named = withFreeNames(
    pieces,
    model.clips.filter((other) => other !== clip),
  );
  return { ...model, clips: model.clips.flatMap((other) => (other === clip ? named : other)) };
}

function pieceOf(clip: Clip, { name, first, last }: FrameRange): Clip {
  try {
    return trimClip(clip, first, last);
  } catch (error) {
    throw name && error instanceof ModelError
      ? new ModelError(t('for "{{name}}", {{reason}}', { name, reason: messageOf(error) }))
      : error;
  }
}

/** The copy comes last. */
export function duplicateClip(model: Model, clipId: Id): Model {
  const clip = byId(model.clips).get(clipId);
  if (!clip) return model;
  const copy = { ...copyOf(clip, idSource(model)()), name: clip.name || UNNAMED };
  return { ...model, clips: [...model.clips, ...withFreeNames([copy], model.clips)] };
}

function copyOf(clip: Clip, id: Id): Clip {
  return { ...clip, id, x: undefined, tracks: clip.tracks.map((track) => ({ ...track, x: track.x && copyOfShell(track.x) })) };
}

/** Keeps a track's target and options. GUIDs, and objects that may hold frames, can stand in a file only once. */
function copyOfShell(shell: XShell): XShell {
  const children = shell.children?.flatMap((child): NonNullable<XShell['children']> => {
    if (child.kind === 'shell') return child.role === 'target' ? [child] : [{ kind: 'shell', role: child.role }];
    return child.kind === 'object' && child.type === 'AnimationOptions' ? [{ ...child, guid: undefined }] : [];
  });
  return { ...shell, guid: undefined, children };
}
