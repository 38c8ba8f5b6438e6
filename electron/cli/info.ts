import type { TextEncoding } from '../../shared/model/model';
import type { Summary } from '../../shared/model/summary';
import { reasonOf } from '../host/files';
import { openModel } from './open-model';
import { fail, printable, tell } from './output';

export async function info(file: string, options: { json?: boolean; encoding?: TextEncoding }): Promise<void> {
  try {
    const [{ model, notices }, { summarise }] = await Promise.all([
      openModel(file, options.encoding),
      import('../../shared/model/summary'),
    ]);
    for (const notice of notices) tell(file, notice);
    const summary = summarise(model);
    process.stdout.write(
      `${options.json ? JSON.stringify({ file, ...summary, notices }, undefined, 2) : describe(summary).map(printable).join('\n')}\n`,
    );
  } catch (error) {
    fail(file, reasonOf(error));
  }
}

const rounded = (value: number): number => Number(value.toPrecision(6));

function describe({ format, xFormat, encoding, counts, bounds, materials, clips }: Summary): string[] {
  const row = (label: string, value: string): string => `${label.padEnd(11)}${value}`;
  return [
    row('format', [format, xFormat, encoding].filter(Boolean).join(', ')),
    ...Object.entries(counts).map(([label, count]) => row(label, count.toLocaleString('en'))),
    ...(bounds ? [row('bounds', `(${bounds.min.map(rounded).join(', ')}) to (${bounds.max.map(rounded).join(', ')})`)] : []),
    ...materials.map(({ name, textures }) => row('material', [name || '(unnamed)', ...textures].join('  '))),
    ...clips.map(({ name, seconds, frames, tracks, ticksPerSecond, rateGuessed }) =>
      row(
        'clip',
        `${name || '(unnamed)'}  ${seconds.toFixed(2)} s, ${Math.round(frames)} frames, ${tracks} tracks, ${ticksPerSecond} ticks a second${rateGuessed ? ' (guessed)' : ''}`,
      ),
    ),
  ];
}
