// What the terminal and the reports say of when a run was made, and under what terms.
import { printable } from '../../common/text/printable.ts';
import { formatBytes, formatDuration } from '../../common/text/units.ts';
import type { ProblemRules } from '../../model/problem/rules.ts';
import type { RunHeader } from '../../model/runs/records.ts';
import { formatDate } from './format.ts';
import { sharedSettings } from './labels.ts';
import { matchingWords } from './reproduce.ts';
import { markUnchecked } from './unchecked.ts';

export function printableFacts(facts: (string | false | null | undefined)[]): string[] {
  return facts.flatMap((fact) => (fact ? printable(fact) : []));
}

export function describeCommand({ purpose, startedAt, git }: RunHeader): string[] {
  return printableFacts([
    `${purpose} of ${formatDate(startedAt)}`,
    git && `commit ${git.commit.slice(0, 8)}${git.dirty ? ' with changes' : ''}`,
  ]);
}

/** All the runs must be of one problem. */
export function describeConditions(rules: ProblemRules, runs: RunHeader[]): string[] {
  const { objective, limits } = rules;
  return printableFacts([
    objective && `${objective === 'max' ? 'higher' : 'lower'} is better`,
    markUnchecked(rules),
    `${formatDuration(limits.timeMs)} ${limits.countsBothClocks ? 'CPU and wall' : limits.clock === 'cpu' ? 'CPU' : 'wall'}`,
    limits.timeScale !== undefined && `time scale ${limits.timeScale}`,
    formatBytes(limits.memoryBytes),
    runs.some(({ setup }) => setup.flags.warmStart) && 'warm start',
    runs.some(({ setup }) => setup.flags.debug) && 'debug build',
    runs.some(({ setup }) => setup.build.sanitize) && 'sanitized, with relaxed limits',
    runs.some(({ setup }) => setup.flags.sandbox) && 'sandboxed',
    matchingWords(runs[0]?.setup.flags ?? {}).join(' '),
    sharedSettings(runs).join(' '),
  ]);
}
