import { chmodSync } from 'node:fs';
import { build, type InlineConfig } from 'vite';

/** Everything but Electron is bundled, so that the built app needs no node_modules. */
function forNode(outDir: string, input: Record<string, string>, emptyOutDir = true): InlineConfig {
  return {
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    ssr: { noExternal: true },
    build: {
      ssr: true,
      target: 'node20',
      outDir,
      emptyOutDir,
      rolldownOptions: {
        input,
        external: ['electron'],
        // The scanners' constants would otherwise be fetched from another chunk for every byte.
        optimization: { inlineConst: { mode: 'all' } },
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

export async function bundleAll(): Promise<void> {
  await bundleCli();
  await bundleMain();
  await build({ logLevel: 'warn' });
}
