import type { Command } from 'commander';
import { examine } from '../../shared/doctor/examine';
import { TARGETS, type TargetName } from '../../shared/export/targets';
import { spellingsOnDisk } from '../../shared/formats/encoding';
import { counted } from '../../shared/formats/errors';
import { texturePaths } from '../../shared/model/appearance';
import type { TextEncoding } from '../../shared/model/model';
import { exists, reasonOf } from '../host/files';
import { TextureFinder } from '../host/textures';
import { openModel } from './open-model';
import { EXIT, printable } from './output';

interface CheckFlags {
  readonly json?: boolean;
  readonly target?: TargetName;
  readonly encoding?: TextEncoding;
  readonly textureDir?: string[];
}

async function findingsIn(
  file: string,
  { target, encoding, textureDir = [] }: CheckFlags,
): Promise<{ check: string; message: string; fix?: string }[]> {
  try {
    const { model, notices } = await openModel(file, encoding);
    const finder = new TextureFinder(file, textureDir);
    const missingTextures: string[] = [];
    for (const path of texturePaths(model))
      if (!model.images?.has(path) && !(await finder.find(await spellingsOnDisk(path, model.encoding))))
        missingTextures.push(path);
    return examine({ model, notices, missingTextures, target: target && TARGETS[target] }).map(({ check, message, fix }) => ({
      check,
      message,
      fix: fix?.label,
    }));
  } catch (error) {
    return [{ check: 'unreadable', message: reasonOf(error) }];
  }
}

export async function check(files: readonly string[], flags: CheckFlags, command: Command): Promise<void> {
  for (const folder of flags.textureDir ?? [])
    if (!(await exists(folder))) command.error(`error: the --texture-dir "${folder}" does not exist.`);
  const reports = [];
  for (const file of files) {
    const findings = await findingsIn(file, flags);
    reports.push({ file, findings });
    if (findings.length) process.exitCode = EXIT.failed;
    const lines = [
      `${file}: ${findings.length ? counted(findings.length, 'finding') : 'ok'}`,
      ...findings.map((each) => `  ${each.check}: ${each.message}`),
    ];
    if (!flags.json) process.stdout.write(`${lines.map(printable).join('\n')}\n`);
  }
  if (flags.json) process.stdout.write(`${JSON.stringify(reports, undefined, 2)}\n`);
}
