import AxeBuilder from '@axe-core/playwright';
import { expect } from '@playwright/test';
import { test } from './support/app';

for (const theme of ['Light', 'Dark']) {
  test(`axe finds no serious fault on the main screens, in the ${theme.toLowerCase()} theme`, async ({ app }) => {
    test.slow();
    const page = await app.start();
    const scan = async (screen) => {
      // The legacy mode needs no second page, which Electron cannot open.
      const { violations, passes } = await new AxeBuilder({ page }).setLegacyMode().analyze();
      const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
      expect(passes.length).toBeGreaterThan(0);
      expect
        .soft(
          serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`)),
          screen,
        )
        .toEqual([]);
    };
    await app.run(`Theme: ${theme}`);
    await scan('welcome');
    await app.run('Samples: windmill.ase');
    await app.row('Sails').click();
    await scan('a frame');
    await app.open(app.copyDuck());
    await app.expectOpen('duck.x');
    for (const tab of ['Mixer', 'Keys', 'Data', 'UV', 'File objects', 'Doctor', 'Look', 'Stage']) {
      await page.getByRole('tab', { name: tab }).click();
      await scan(tab);
    }
    for (const dialog of ['File: Export…', 'Help: Shortcuts', 'Model: Scale…']) {
      await app.run(dialog);
      await scan(dialog);
      await page.keyboard.press('Escape');
    }
    await page.keyboard.press('ControlOrMeta+k');
    await scan('palette');
  });
}
