import { chmodSync, writeFileSync } from 'node:fs';
import { build, type InlineConfig } from 'vite';
import rendererConfig from '../vite.config';
import { writeDeclarations } from './declarations';
import { Notices } from './notices';

/** The scanners' constants would otherwise be fetched from another chunk for every byte. */
const INLINE_CONSTANTS = { inlineConst: { mode: 'all' } } as const;

const notices = new Notices();

/** Everything but Electron is bundled, so that the built app needs no node_modules. */
function forNode(outDir: string, input: Record<string, string>, emptyOutDir = true): InlineConfig {
  return {
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [notices.plugin()],
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: 'node20',
      outDir,
      emptyOutDir,
      rolldownOptions: {
        input,
        external: ['electron'],
        optimization: INLINE_CONSTANTS,
        // CommonJS starts faster than modules do, and a sandboxed preload script must be it.
        output: { format: 'cjs', entryFileNames: '[name].cjs', chunkFileNames: '[name]-[hash].cjs', dynamicImportInCjs: false },
      },
    },
  };
}

export async function bundleCli(): Promise<void> {
  await build(forNode('dist/cli', { ahiru: 'electron/cli/ahiru.ts', 'batch-worker': 'electron/cli/batch-worker.ts' }));
  chmodSync('dist/cli/ahiru.cjs', 0o755);
}

export async function bundleMain(): Promise<void> {
  await build(forNode('dist/main', { main: 'electron/main/main.ts' }));
  // On its own, since it can load no other file.
  await build(forNode('dist/main', { preload: 'electron/main/preload.ts' }, false));
}

export async function bundleApp(): Promise<void> {
  await bundleCli();
  await bundleMain();
  await build({ logLevel: 'warn', plugins: [notices.plugin()], worker: { plugins: () => [notices.plugin()] } });
}

/** One build for Node and browsers alike, so it takes the packages' browser versions, as the renderer does. */
async function bundleLibrary(): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    plugins: [notices.plugin()],
    resolve: rendererConfig.resolve,
    build: {
      outDir: 'dist/library',
      minify: false,
      lib: { entry: { library: 'shared/library.ts' }, formats: ['es'] },
      rolldownOptions: { optimization: INLINE_CONSTANTS },
    },
  });
  writeDeclarations('library', 'dist/library/types');
}

/** All that is shipped. */
export async function bundleAll(): Promise<void> {
  await bundleApp();
  await bundleLibrary();
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.text());
}
