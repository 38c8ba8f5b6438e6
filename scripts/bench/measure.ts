import { spawnSync } from 'node:child_process';

export interface Measure {
  readonly milliseconds: number;
  readonly peakMegabytes: number;
}

function once(command: readonly string[]): Measure {
  const started = performance.now();
  const { status, stderr } = spawnSync('/usr/bin/time', ['-f', '%M', ...command], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(`${command.join(' ')} failed: ${stderr}`);
  return { milliseconds: performance.now() - started, peakMegabytes: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Medians for whole processes. They take turns, so that the machine's moods fall on all alike. */
export function sideBySide(runs: number, ...commands: (readonly string[])[]): Measure[] {
  const rounds = Array.from({ length: runs }, () => commands.map(once));
  return commands.map((_, at) => ({
    milliseconds: median(rounds.map((round) => round[at].milliseconds)),
    peakMegabytes: median(rounds.map((round) => round[at].peakMegabytes)),
  }));
}

/** In Markdown, as the docs have it. */
export function printTable(title: string, head: readonly string[], rows: readonly (readonly string[])[]): void {
  console.log(`\n## ${title}\n`);
  for (const row of [head, head.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
}

export const time = ({ milliseconds }: Pick<Measure, 'milliseconds'>): string => `${Math.round(milliseconds)} ms`;
export const memory = ({ peakMegabytes }: Measure): string => `${Math.round(peakMegabytes)} MB`;
export const ratio = (a: number, b: number): string => `${(a / b).toFixed(2)}×`;
