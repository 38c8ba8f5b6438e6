import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      {
        test: {
          name: 'unit',
          include: ['{shared,electron,renderer}/**/*.test.ts'],
          setupFiles: 'shared/testing/setup.ts',
          testTimeout: 60_000,
        },
      },
      { test: { name: 'install', include: ['scripts/install.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 } },
    ],
  },
});
