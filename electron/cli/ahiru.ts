#!/usr/bin/env node
// Each command loads its own code when it runs, so that a small job starts fast.
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import manifest from '../../package.json' with { type: 'json' };
import { EXPORT_FORMATS, TEXTURE_PATH_RULES, TEXTURE_RULES } from '../../shared/export/options';
import { TARGET_NAMES } from '../../shared/export/targets';
import { X_FORMATS } from '../../shared/model/native';
import { encodingOption } from './encoding-option';
import { EXIT } from './output';

const program = new Command('ahiru')
  .description('View, edit and convert DirectX .x and 3ds Max .ase models.')
  .version(manifest.version)
  .exitOverride()
  .enablePositionalOptions()
  .showHelpAfterError('Add --help to see how it is used.')
  .argument('[files...]', 'models to open')
  .option('--browser', 'use the browser shell')
  .option('--no-open', 'use the browser shell, and only print its URL')
  .action(async (files, options, command) => (await import('./launch')).launch(files, options, command));

const readEncoding = (): Option => encodingOption('--encoding <name>', 'how names in the input read (default: a guess)');

const textureFolders = (): Option =>
  new Option('--texture-dir <folder>', 'another folder to take textures from; may be repeated').argParser(repeated);

function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function vertexLimit(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) < 3) throw new InvalidArgumentError('It must be a whole number, 3 or more.');
  return Number(text);
}

program
  .command('convert')
  .description('convert a model, or many with --out-dir and --to')
  .usage('IN OUT [options]\n       ahiru convert IN... --out-dir DIR --to EXT [options]')
  .argument('<paths...>', 'input and output, or input files and folders')
  .option('--out-dir <folder>', 'convert every input into this folder')
  .addOption(
    new Option('--to <extension>', 'the format for --out-dir').argParser((value) => value.replace(/^\./, '').toLowerCase()),
  )
  .addOption(new Option('--x-format <format>', "the encoding of .x output (default: the input's, or text)").choices(X_FORMATS))
  .option('--animation-only', 'write frames and clips, and no mesh or material')
  .addOption(new Option('--target <name>', 'follow the rules of a program').choices(TARGET_NAMES))
  .addOption(readEncoding())
  .addOption(encodingOption('--write-encoding <name>', 'write names in another encoding (default: keep their bytes)'))
  .addOption(
    new Option('--texture-paths <rule>', "cut the author's absolute paths, all paths, or none")
      .choices(TEXTURE_PATH_RULES)
      .default('auto'),
  )
  .addOption(textureFolders())
  .addOption(
    new Option('--textures <rule>', 'leave textures, copy them beside the output, or copy them as PNG or TGA')
      .choices(TEXTURE_RULES)
      .default('leave'),
  )
  .option('--clips-from <file>', "add another file's clips, by bone name (repeatable)", (file, files: string[] = []) => [
    ...files,
    file,
  ])
  .option('--weld', 'join vertices that are alike and in one place')
  .option('--optimize', 'order faces and vertices for the vertex cache')
  .option('--max-vertices <count>', 'split meshes that have more vertices', vertexLimit)
  .option('--force', 'replace existing files')
  .addHelpText('after', `\nFormats, by extension: ${EXPORT_FORMATS.join(', ')}`)
  .action(async (paths, options, command) => (await import('./convert')).convert(paths, options, command));

program
  .command('info')
  .description('read a model and describe it')
  .argument('<file>')
  .option('--json', 'print JSON')
  .addOption(readEncoding())
  .action(async (file, options) => (await import('./info')).info(file, options));

program
  .command('check')
  .description('list what is wrong with models')
  .argument('<files...>')
  .option('--json', 'print JSON')
  .addOption(new Option('--target <name>', "also check a program's limits").choices(TARGET_NAMES))
  .addOption(readEncoding())
  .addOption(textureFolders())
  .action(async (files, options, command) => (await import('./check')).check(files, options, command));

// A reader such as `head` may stop listening early.
process.stdout.on('error', () => process.exit());

program.parseAsync().catch((error) => {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? 0 : EXIT.wrongCall;
});
