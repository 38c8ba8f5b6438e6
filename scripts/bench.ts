// Ahiru beside its peers in one run: npm run bench -- [PART...]
// It needs Debian, and the reference tools in ../shared.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { benchBlending } from './bench/blend';
import { benchEditing } from './bench/edit';
import { benchFlipping } from './bench/flip';
import { benchGrowth, benchReading, benchStart, benchWriting } from './bench/formats';
import { benchLooks } from './bench/looks';
import { benchRelay } from './bench/relay';
import { benchSoftBodies } from './bench/soft-bodies';
import { benchWaterAndParticles } from './bench/stage';
import { bundleAll } from './bundle';
import { installDebianPackages, onPath } from './tools';

const SHARED = resolve('../shared');
const PACKAGES = ['g++', 'libassimp-dev', 'libirrlicht-dev', 'assimp-utils', 'time'];
const hasPeers = onPath('assimp') && ['/usr/bin/time', '/usr/include/assimp', '/usr/include/irrlicht'].every(existsSync);
if (!existsSync(SHARED) || !(hasPeers || installDebianPackages(...PACKAGES))) {
  console.error(`The benchmark needs ../shared and these Debian packages: ${PACKAGES.join(' ')}`);
  process.exit(1);
}

await bundleAll();
const { peerBinary } = await import(pathToFileURL(join(SHARED, 'tools/peer-reader.mjs')).href);
const makeModels = join(SHARED, 'tools/make-large-models.mjs');
const folder = mkdtempSync(join(tmpdir(), 'ahiru-bench-'));
const PARTS: Readonly<Record<string, () => unknown>> = {
  read: () => benchReading(folder, peerBinary()),
  write: () => benchWriting(folder),
  growth: () => benchGrowth(folder, makeModels),
  edit: () => benchEditing(folder, makeModels),
  blend: () => benchBlending(folder),
  start: () =>
    benchStart(
      folder,
      ['clean.x', 'sjis-name-ends-in-5c.x'].map((name) => join(SHARED, 'corpus/made', name)),
    ),
  flip: () => benchFlipping(folder),
  looks: benchLooks,
  stage: benchWaterAndParticles,
  soft: benchSoftBodies,
  relay: benchRelay,
};
try {
  execFileSync(process.execPath, [makeModels, folder]);
  console.log(`Node ${process.version} on ${process.platform} ${process.arch}, ${cpus().length} cores`);
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[name]();
} finally {
  rmSync(folder, { recursive: true });
}
