// Ordinary actions at awkward moments.
import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { barePage } from '../../../e2e/support/bare-page';
import { X_HEADER, xMaterial, xMatrix, xTriangle } from '../../../shared/testing/models';

const modelOf = (name: string) => `${X_HEADER}Frame ${name} { FrameTransformMatrix { ${xMatrix()} } ${xTriangle()} }`;

async function twoTabs() {
  const page = await barePage({ 'a.x': modelOf('A'), 'b.x': modelOf('B') });
  await page.open('b.x', 'a.x');
  return {
    ...page,
    ...(await import('../../state/document')),
    ...(await import('./save')),
    ...(await import('./recovery')),
    ...(await import('./reload')),
    onDisk: (name: string) => /Frame (\w+)/.exec(readFileSync(page.at(name), 'utf8'))[1],
    write: (name: string, frame: string) => writeFileSync(page.at(name), modelOf(frame)),
    kept: async () => (await page.services.listRecoveries()).map(({ name }) => name),
  };
}

describe('when another tab is shown during a slow save', () => {
  test('the saved tab is marked, and knows the file as its own', async () => {
    const page = await twoTabs();
    page.rename('Mine');
    page.during('writeModel', () => page.open('b.x'));
    await page.save();
    expect(page.tabs()).toEqual(['b.x', 'a.x']);
    await page.open('a.x');
    page.rename('Again');
    expect([await page.save(), page.onDisk('a.x')]).toEqual([true, 'Again']);
  });

  test('replacing a changed file writes the model that was being saved', async () => {
    const page = await twoTabs();
    page.rename('Mine');
    page.write('a.x', 'Theirs');
    page.during('writeModel', () => page.open('b.x'));
    await Promise.all([page.save(), page.reply('Replace it')]);
    expect([page.onDisk('a.x'), page.tabs()]).toEqual(['Mine', ['b.x', 'a.x']]);
  });
});

describe('a recovery file', () => {
  test('goes if its tab was saved while it was being written', async () => {
    const page = await twoTabs();
    page.startKeepingWork();
    page.rename('Mine');
    await page.during('writeRecovery', page.save);
    await expect.poll(page.kept, { timeout: 10_000 }).toEqual([]);
  });

  test('goes as soon as its tab is saved, since the page may be closed next', async () => {
    const page = await twoTabs();
    page.startKeepingWork();
    page.rename('Mine');
    await page.keepWork();
    const remove = vi.spyOn(page.services, 'removeRecovery');
    await page.save();
    await new Promise(setImmediate);
    expect(remove).toHaveBeenCalledOnce();
  });

  test('follows its tab to another file', async () => {
    const page = await twoTabs();
    page.rename('Mine');
    await page.keepWork();
    page.rename('Later');
    desktop.pickFile = async () => page.at('c.x');
    await page.saveAs();
    page.undo();
    await page.keepWork();
    expect(await page.kept()).toEqual(['c.x']);
  });

  test("is written though another tab's cannot be", async () => {
    const page = await twoTabs();
    page.rename('Mine');
    await page.open('b.x');
    page.rename('Huge');
    vi.spyOn(page.services, 'writeRecovery').mockRejectedValueOnce(new Error('the disk is full.'));
    expect([await page.keepWork(), await page.kept()]).toEqual([false, ['a.x']]);
  });
});

describe('a file that changes on disk', () => {
  test('asks about an edit that is made while it is being read again', async () => {
    const page = await twoTabs();
    page.write('a.x', 'Theirs');
    page.during('readModel', () => page.rename('Mine'));
    page.watchShownFile();
    expect([await page.reply('Keep my edits'), page.shownFrame()]).toEqual(['a.x has changed on disk', 'Mine']);
  });

  test('has no edits to save or ask about after being gone for a while', async () => {
    const page = await twoTabs();
    const hasTabs = (names: string) => page.until(() => page.tabs().join() === names);
    page.watchShownFile();
    renameSync(page.at('a.x'), page.at('away'));
    await hasTabs('b.x,a.x*');
    renameSync(page.at('away'), page.at('a.x'));
    await hasTabs('b.x,a.x');
    rmSync(page.at('a.x'));
    await hasTabs('b.x,a.x*');
    page.write('a.x', 'Exported');
    await page.until(() => page.shownFrame() === 'Exported');
    expect(page.tabs()).toEqual(['b.x', 'a.x']);
  });
});

test('the next model in the folder takes the place of no tab but the one that it was asked from', async () => {
  const page = await barePage({ 'a.x': modelOf('A'), 'b.x': modelOf('B'), 'other/c.x': modelOf('C') });
  await page.open('other/c.x', 'a.x');
  page.during('listFolder', () => page.open('other/c.x'));
  await (await import('./flip')).flip(1);
  expect(page.tabs()).toContain('c.x');
});

test("a file from outside waits while an added model's textures are looked for", async () => {
  const textured = X_HEADER + xTriangle(`MeshMaterialList { 1; 1; 0; ${xMaterial('', 'TextureFilename { "skin.png"; }')} }`);
  const page = await twoTabs();
  writeFileSync(page.at('part.x'), textured);
  desktop.pickFile = async () => page.at('part.x');
  const { inTurn } = await import('../../state/task');
  page.during('findImage', () => Promise.race([inTurn(() => page.open('b.x')), sleep(200)]));
  await (await import('../add-model')).addModel(null);
  expect(page.tabs()).toEqual(['b.x', 'a.x*']);
});
