import { expect } from '@playwright/test';
import { test } from './support/app';
import { card, xFile } from './support/cards';

test('a joint is picked before the surface, and a cancelled box picks nothing', async ({ app }) => {
  const page = await app.start(app.write('card.x', xFile('Frame Joint {}', card())));
  for (const name of ['View: Front', 'View: Skeleton']) await app.run(name);
  await app.drag([4, 0], [4, 0]);
  await expect(app.row('Joint')).toHaveAttribute('aria-selected', 'true');
  await app.drag([12, 0], [12, 0]);
  await expect(app.row('Card')).toHaveAttribute('aria-selected', 'true');

  await app.run('Tools: Pick vertices');
  const canvas = page.locator('.viewport > canvas');
  const { x, y, width, height } = await canvas.boundingBox();
  await page.keyboard.down('Shift');
  await page.mouse.move(x + width / 2 - 270, y + height / 2 - 260);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 + 270, y + height / 2);
  await expect(page.locator('.marquee')).toBeVisible();
  await canvas.dispatchEvent('pointercancel', { pointerId: 1 });
  await expect(page.locator('.marquee')).toBeHidden();
  await page.mouse.up();
  await app.frames();
  await expect(page.getByText('vertices selected')).toBeHidden();
});
