import { Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { rename } from '../../../shared/edit/rename';
import { msg, t } from '../../../shared/language/translate';
import { byId, type Model } from '../../../shared/model/model';
import { edit } from '../../state/document';
import { useSelection } from '../../state/selection';
import { CommandButton } from '../../ui/CommandButton';
import { TextField } from '../../ui/TextField';
import { ClipDetails } from './ClipDetails';
import { FrameDetails } from './FrameDetails';
import { MaterialDetails } from './MaterialDetails';
import { MeshDetails } from './MeshDetails';
import { ModelDetails } from './ModelDetails';

export function Inspector({ model }: { readonly model: Model }): ReactElement {
  const { ids } = useSelection();
  const id = ids.at(-1) ?? 0;
  const [frame, mesh, material, clip] = [
    byId(model.frames).get(id),
    byId(model.meshes).get(id),
    byId(model.materials).get(id),
    byId(model.clips).get(id),
  ];
  const part = frame ?? mesh ?? material ?? clip;
  const title = frame ? t('Frame') : mesh ? t('Mesh') : material ? t('Material') : clip ? t('Clip') : t('Model');
  return (
    <aside className="panel" aria-label={t('Inspector')}>
      <h2>{ids.length > 1 ? t('{{kind}}, of {{count}} selected', { kind: title, count: ids.length }) : title}</h2>
      <div className="scrolls" key={id}>
        {part ? (
          <div className="section cluster">
            <TextField
              label={t('Name')}
              placeholder={t('No name')}
              value={part.name}
              onCommit={(name) => edit(msg('Rename'), (old) => rename(old, id, name))}
            />
            <CommandButton id="delete" icon={Trash2} />
          </div>
        ) : (
          <ModelDetails model={model} />
        )}
        {frame && <FrameDetails frame={frame} model={model} />}
        {mesh && <MeshDetails mesh={mesh} model={model} />}
        {material && <MaterialDetails material={material} />}
        {clip && <ClipDetails clip={clip} />}
      </div>
    </aside>
  );
}
