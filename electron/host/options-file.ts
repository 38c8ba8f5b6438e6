import { readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { msg, t } from '../../shared/language/translate';
import { defaultOptions, OPTIONS_VERSION, type Options, optionsSchema } from '../../shared/options';
import { codeOf, writeAtomically } from './files';
import { whileLocked } from './lock';

export function configFolder(): string {
  return process.env.AHIRU_CONFIG_DIR || envPaths('Ahiru', { suffix: '' }).config;
}

export class OptionsFile {
  private readonly path: string;
  /** Each notice's text, and the path that it names. */
  private readonly noticed = new Map<string, string>();
  private queue: Promise<unknown> = Promise.resolve();
  /** Stands in for a file that a later release wrote, which is left alone. */
  private unsaved: Options | undefined;

  constructor(folder: string) {
    this.path = join(folder, 'options.json');
  }

  /** What the user should hear about the file. It is translated late, since the options name the language. */
  get notices(): ReadonlySet<string> {
    return new Set([...this.noticed].map(([text, path]) => t(text, { path })));
  }

  /** It takes no lock for a sound file, so that starting never waits for another copy. */
  load(): Promise<Options> {
    return this.inTurn(
      async () => (await this.read()) ?? whileLocked(this.path, () => this.readOrSetAside()).catch(() => this.leaveDamaged()),
    );
  }

  /** Reads the file afresh under a lock, so that what another running copy changed is kept. */
  update(change: (options: Options) => unknown): Promise<Options> {
    const apply = async (): Promise<Options> => {
      const options = optionsSchema.parse(change(await this.readOrSetAside()));
      if (this.unsaved) this.unsaved = options;
      else await writeAtomically(this.path, `${JSON.stringify(options, undefined, 2)}\n`);
      return options;
    };
    return this.inTurn(() => (this.unsaved ? apply() : whileLocked(this.path, apply)));
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(task);
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** Nothing if the file is damaged. */
  private async read(): Promise<Options | undefined> {
    if (this.unsaved) return this.unsaved;
    let bytes: Uint8Array;
    try {
      bytes = await readFile(this.path);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return defaultOptions();
      return this.leaveAlone(msg('The options file cannot be read, so options are not saved.'));
    }
    try {
      const stored = JSON.parse(new TextDecoder().decode(bytes));
      if (stored.version > OPTIONS_VERSION)
        return this.leaveAlone(msg('The options file is from a later Ahiru, so options are not saved.'));
      return optionsSchema.parse(stored);
    } catch {
      return undefined;
    }
  }

  /** Needs the lock, or it could move a sound file that another copy has just written. */
  private async readOrSetAside(): Promise<Options> {
    const options = await this.read();
    if (options) return options;
    const aside = this.path.replace(/\.json$/, `.damaged-${Date.now()}.json`);
    return rename(this.path, aside).then(
      () => {
        this.noticed.set(msg('The options file was damaged, and has been set aside as {{path}}.'), aside);
        return defaultOptions();
      },
      () => this.leaveDamaged(),
    );
  }

  private leaveDamaged(): Options {
    return this.leaveAlone(msg('The options file is damaged and cannot be moved, so options are not saved.'));
  }

  private leaveAlone(notice: string): Options {
    this.noticed.set(notice, this.path);
    this.unsaved = defaultOptions();
    return this.unsaved;
  }
}
