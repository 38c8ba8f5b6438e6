import { ArrowUp, File, Folder as FolderIcon, House } from 'lucide-react';
import { type FormEvent, type ReactElement, useCallback, useEffect, useState } from 'react';
import type { FileRequest, Folder } from '../../../shared/host';
import { msg, t } from '../../../shared/language/translate';
import { extensionOf, fileName } from '../../../shared/model/texture-path';
import { folderOf, host } from '../../host';
import { ask } from '../../state/dialogs';
import { useOptions } from '../../state/options';
import { sentenceOf } from '../../state/task';
import { Actions, Modal } from '../../ui/Modal';
import { TextField } from '../../ui/TextField';

interface Props {
  readonly request: FileRequest;
  readonly onAnswer: (path: string | null) => void;
}

const VERBS = { open: msg('Open'), save: msg('Save'), folder: msg('Choose this folder') } as const;

/** The browser shell's stand-in for the system's file dialog. */
export function FilePicker({ request: { kind, title, start, extensions }, onAnswer }: Props): ReactElement {
  const home = useOptions((options) => options.home);
  const [folder, setFolder] = useState<Folder>();
  const [name, setName] = useState(kind === 'save' ? fileName(start) : '');
  const [problem, setProblem] = useState('');
  const go = useCallback(async (path: string): Promise<boolean> => {
    const listed = await host.listFolder(path).catch((error) => setProblem(`${path}: ${sentenceOf(error)}`));
    if (!listed) return false;
    setFolder(listed);
    setProblem('');
    return true;
  }, []);
  useEffect(() => {
    void go(folderOf(start)).then((found) => found || go(home));
  }, [go, start, home]);

  const choose = async (typed: string): Promise<void> => {
    // Windows' "Copy as path" adds quotes.
    const given = typed
      .trim()
      .replace(/^"(.*)"$/, '$1')
      .replace(/^~(?=[\\/]|$)/, home);
    const path = /^([\\/]|[a-z]:)/i.test(given) ? given : `${folder?.path.replace(/[\\/]$/, '')}${folder?.separator}${given}`;
    const asFolder = await host.listFolder(path).catch(() => undefined);
    if (kind === 'folder') return asFolder ? onAnswer(asFolder.path) : setProblem(t('There is no such folder.'));
    if (asFolder) {
      setName(kind === 'save' ? fileName(start) : '');
      return setFolder(asFolder);
    }
    if (kind === 'open') return onAnswer(path);
    const full = extensions.includes(extensionOf(path)) ? path : `${path}.${extensions[0]}`;
    if (
      !(await host.exists(full)) ||
      (await ask({
        title: t('Replace {{name}}?', { name: fileName(full) }),
        message: t('A file of that name is already there.'),
        answers: [msg('Replace')],
      }))
    )
      onAnswer(full);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    void choose(name);
  };

  const entries = folder?.entries.filter((entry) => entry.isFolder || extensions.includes(extensionOf(entry.name)));
  return (
    <Modal title={title} className="picker" onClose={() => onAnswer(null)}>
      <form onSubmit={submit}>
        <div className="cluster">
          <button
            type="button"
            className="button icon"
            aria-label={t('Parent folder')}
            title={t('Parent folder')}
            disabled={!folder?.parent}
            onClick={() => go(folder?.parent ?? home)}
          >
            <ArrowUp size={16} />
          </button>
          <button
            type="button"
            className="button icon"
            aria-label={t('Home folder')}
            title={t('Home folder')}
            onClick={() => go(home)}
          >
            <House size={16} />
          </button>
          <TextField label={t('Folder')} value={folder?.path ?? ''} onCommit={go} />
        </div>
        <div className="file-list">
          {entries?.map((entry) => (
            <button
              type="button"
              key={entry.path}
              className="button quiet"
              aria-pressed={entry.isFolder ? undefined : entry.name === name}
              disabled={kind === 'folder' && !entry.isFolder}
              onClick={({ detail }) =>
                entry.isFolder ? detail < 2 && go(entry.path) : detail === 1 ? setName(entry.name) : choose(entry.name)
              }
            >
              {entry.isFolder ? <FolderIcon size={15} className="kind-light" /> : <File size={15} />}
              <span className="ellipsis">{entry.name}</span>
            </button>
          ))}
          {entries?.length === 0 && <p className="muted">{t('Nothing of this kind is here.')}</p>}
        </div>
        {problem && <p role="alert">{problem}</p>}
        <input
          className="field"
          aria-label={t('Name or path')}
          placeholder={t('Name or path')}
          // biome-ignore lint/a11y/noAutofocus: it is the dialog's main field
          autoFocus
          spellCheck={false}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <Actions onCancel={() => onAnswer(null)}>
          <button type="submit" className="button primary" disabled={!folder || (kind !== 'folder' && !name.trim())}>
            {t(VERBS[kind])}
          </button>
        </Actions>
      </form>
    </Modal>
  );
}
