import { spawnSync } from 'node:child_process';
import { GCProfiler, getHeapStatistics } from 'node:v8';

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

export interface Cost {
  readonly microseconds: number;
  readonly bytes: number;
}

function measured(run: () => void, calls: number): Cost {
  const profiler = new GCProfiler();
  profiler.start();
  const [heap, started] = [getHeapStatistics().used_heap_size, performance.now()];
  for (let call = 0; call < calls; call++) run();
  const [ended, grown] = [performance.now(), getHeapStatistics().used_heap_size - heap];
  const freed = profiler
    .stop()
    .statistics.reduce(
      (sum, { beforeGC, afterGC }) => sum + beforeGC.heapStatistics.usedHeapSize - afterGC.heapStatistics.usedHeapSize,
      0,
    );
  return { microseconds: (ended - started) * 1000, bytes: grown + freed };
}

/** Of one call in this process, less what the measuring itself allocates. */
export function costOf(run: () => void, calls: number): Cost {
  const [idle, busy] = [measured(run, 0), measured(run, calls)];
  return { microseconds: busy.microseconds / calls, bytes: Math.max(0, busy.bytes - idle.bytes) / calls };
}

/** In Markdown, as the docs have it. */
export function printTable(title: string, head: readonly string[], rows: readonly (readonly string[])[]): void {
  console.log(`\n## ${title}\n`);
  for (const row of [head, head.map(() => '---'), ...rows]) console.log(`| ${row.join(' | ')} |`);
}

export const time = ({ milliseconds }: Pick<Measure, 'milliseconds'>): string => `${Math.round(milliseconds)} ms`;
export const memory = ({ peakMegabytes }: Measure): string => `${Math.round(peakMegabytes)} MB`;
export const ratio = (a: number, b: number): string => `${(a / b).toFixed(2)}×`;
