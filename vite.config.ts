import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  root: 'renderer',
  base: './',
  publicDir: false,
  plugins: [react()],
  worker: { format: 'es' },
  // glTF-Transform imports these only for its Node reader, which the app does not use.
  resolve: { alias: { 'node:fs': 'data:text/javascript,', 'node:path': 'data:text/javascript,' } },
  // The app loads from the local disk, where the size of a chunk costs little.
  build: { outDir: '../dist/renderer', emptyOutDir: true, chunkSizeWarningLimit: 2000, modulePreload: { polyfill: false } },
});
