import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['{shared,electron,renderer}/**/*.test.ts'], setupFiles: 'shared/testing/setup.ts', testTimeout: 60_000 },
});
