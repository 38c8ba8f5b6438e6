import { expect, onTestFinished, test } from 'vitest';
import { CROWD_SIZE, openHouse, runCrowd } from '../../testing/crowd';

test('32 guests move at 20 Hz and chat, and all hear every line in one order', async () => {
  const { invitation, session } = await openHouse();
  onTestFinished(() => session.leave());
  const { heard, linesEach, ticks } = await runCrowd(invitation, 4);

  const [{ lines }] = heard;
  expect(lines).toHaveLength(32 * 8);
  for (let speaker = 0; speaker < CROWD_SIZE; speaker++)
    expect(lines.filter((line) => line.startsWith(`${speaker} `))).toEqual(
      Array.from({ length: linesEach }, (_, line) => `${speaker} ${line}`),
    );
  for (const each of heard) {
    expect(each.lines).toEqual(lines);
    expect(each.posesOutOfOrder).toBe(0);
    expect([...each.steps.values()]).toEqual(Array(CROWD_SIZE).fill(ticks - 1));
  }
}, 120_000);
