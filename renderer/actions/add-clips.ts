import { addClips } from '../../shared/edit/clip/add-clips';
import { msg, t, tn } from '../../shared/language/translate';
import type { Model } from '../../shared/model/model';
import { withoutExtension } from '../../shared/model/texture-path';
import { ask, mapBones } from '../state/dialogs';
import { useDocument } from '../state/document';
import { Viewport } from '../viewport/viewport';
import { addingClips } from './clips';
import { readOtherModel } from './files/read-other';
import { reportEdit } from './operate';

export async function addClipsOf(source: Model, name: string): Promise<void> {
  if (source.clips.length === 0) {
    await ask({ title: t('{{name}} has no clips', { name }), answers: [] });
    return;
  }
  const mapping = await mapBones({ source, name });
  const { model } = useDocument.getState();
  if (!mapping || !model) return;
  const { model: changed, notices } = addClips(model, source, mapping, withoutExtension(name));
  addingClips(msg('Add clips'), model, changed);
  // The other file's clips may stand somewhere else.
  Viewport.current?.refit();
  await reportEdit(
    tn(changed.clips.length - model.clips.length, 'Added {{count}} clip from {{name}}.', 'Added {{count}} clips from {{name}}.', {
      name,
    }),
    notices,
  );
}

export async function addClipsByDialog(): Promise<void> {
  const read = await readOtherModel(t('Add clips from'));
  if (read) await addClipsOf(read.model, read.name);
}
