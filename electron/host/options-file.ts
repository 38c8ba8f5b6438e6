import { readFile, rename } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { defaultOptions, OPTIONS_VERSION, type Options, optionsSchema } from '../../shared/options';
import { codeOf, writeAtomically } from './files';

export function configFolder(): string {
  return process.env.AHIRU_CONFIG_DIR || envPaths('Ahiru', { suffix: '' }).config;
}

export class OptionsFile {
  /** What the user should hear about the file. */
  readonly notices = new Set<string>();
  private readonly path: string;
  private queue: Promise<unknown> = Promise.resolve();
  /** Stands in for a file that a later release wrote, which is left alone. */
  private unsaved: Options | undefined;

  constructor(folder: string) {
    this.path = join(folder, 'options.json');
  }

  load(): Promise<Options> {
    return this.inTurn(() => this.read());
  }

  /** Reads the file afresh first, so that what another running copy changed is kept. */
  update(change: (options: Options) => unknown): Promise<Options> {
    return this.inTurn(async () => {
      const options = optionsSchema.parse(change(await this.read()));
      if (this.unsaved) this.unsaved = options;
      else await writeAtomically(this.path, `${JSON.stringify(options, undefined, 2)}\n`);
      return options;
    });
  }

  private inTurn<Result>(task: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(task);
    this.queue = result.catch(() => undefined);
    return result;
  }

  private async read(): Promise<Options> {
    if (this.unsaved) return this.unsaved;
    let bytes: Uint8Array;
    try {
      bytes = await readFile(this.path);
    } catch (error) {
      if (codeOf(error) === 'ENOENT') return defaultOptions();
      return this.leaveAlone('The options file cannot be read, so options are not saved.');
    }
    try {
      const stored = JSON.parse(new TextDecoder().decode(bytes));
      if (stored.version > OPTIONS_VERSION)
        return this.leaveAlone('The options file is from a later Ahiru, so options are not saved.');
      return optionsSchema.parse(stored);
    } catch {
      const aside = this.path.replace(/\.json$/, `.damaged-${Date.now()}.json`);
      return rename(this.path, aside).then(
        () => {
          this.notices.add(`The options file was damaged, and has been set aside as ${aside}.`);
          return defaultOptions();
        },
        () => this.leaveAlone('The options file is damaged and cannot be moved, so options are not saved.'),
      );
    }
  }

  private leaveAlone(notice: string): Options {
    this.notices.add(notice);
    this.unsaved = defaultOptions();
    return this.unsaved;
  }
}
