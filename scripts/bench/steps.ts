// How fast a simulation steps, how that grows with its size, and what it allocates.
import { STEP_SECONDS, type Task } from '../../renderer/stage/simulation/loop';
import { type Cost, costOf, median, printTable, ratio } from './measure';

const ROUNDS = 9;

export interface Workload {
  readonly label: string;
  /** Its cells, masses or particles. */
  readonly count: number;
  /** Already in full motion. */
  readonly task: Task;
}

/** Linear growth shows as the same time for each item, whatever the count. */
export function printSteps(title: string, workloads: readonly Workload[], stepsInRound = 300): void {
  // They take turns, so that the machine's moods fall on all alike.
  const rounds = Array.from({ length: ROUNDS }, () => workloads.map(({ task }) => costOf(() => task.step(), stepsInRound)));
  const rows = workloads.map(({ label, count }, at) => {
    const middle = (part: keyof Cost): number => median(rounds.map((round) => round[at][part]));
    const microseconds = middle('microseconds');
    return [
      label,
      `${Math.round(microseconds)} µs`,
      ratio(STEP_SECONDS * 1e6, microseconds),
      `${((microseconds * 1000) / count).toFixed(1)} ns`,
      `${Math.round(middle('bytes'))} bytes`,
    ];
  });
  printTable(title, ['Size', 'Each step', 'Real time', 'Each item', 'Allocated each step'], rows);
}
