import { readFileSync } from 'node:fs';
import { validateConfiguration } from 'app-builder-lib/out/util/config/config';
import { expect, test } from 'vitest';

test("the packaging settings follow electron-builder's schema", async () => {
  const config = JSON.parse(readFileSync('electron-builder.json', 'utf8'));
  const validate = (settings) => validateConfiguration(settings, { isEnabled: false });
  await expect(validate(config)).resolves.toBeUndefined();
  await expect(validate({ ...config, extraResource: [] })).rejects.toThrow();
});
