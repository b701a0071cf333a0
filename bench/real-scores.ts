// Reads a folder of real contests: INDEX.tsv, and for each contest a row for each seed and a column for each version.
import * as fs from 'node:fs';
import * as path from 'node:path';
import { change, Objective, type Score } from '../analysis/objective.ts';
import { mean } from '../analysis/statistics/numbers.ts';
import type { Direction } from '../model/problem/rules.ts';

export interface RealContest {
  name: string;
  direction: Direction;
  /** By version, oldest first, and then by seed. Null is a failure. */
  scores: Score[][];
}

function readRows(file: string): string[][] {
  const lines = new TextDecoder().decode(fs.readFileSync(file)).split(/\r?\n/);
  return lines
    .filter((line) => line !== '')
    .slice(1)
    .map((line) => line.split('\t'));
}

export function readContests(folder: string): RealContest[] {
  return readRows(path.join(folder, 'INDEX.tsv')).map(([name = '', direction]) => {
    const rows = readRows(path.join(folder, `${name}.tsv`));
    const versions = Math.max(...rows.map(({ length }) => length)) - 1;
    const scores = Array.from({ length: versions }, (_, version) =>
      rows.map((row) => (row[version + 1] ? Number(row[version + 1]) : null)),
    );
    return { name, direction: direction === 'min' ? 'min' : 'max', scores };
  });
}

/** The truth about an edit: its mean change over all seeds. */
export function trueChange({ scores, direction }: RealContest, base: number, candidate: number): number {
  return mean(
    (scores[base] ?? []).map((score, seed) => change(score, scores[candidate]?.[seed] ?? null, direction)),
  );
}

/** Each version's mean relative score over all seeds. */
export function trueRelatives({ scores, direction }: RealContest): number[] {
  const objective = new Objective({
    objective: direction,
    ranking: 'relative',
    rankInvalid: false,
    limits: { clock: 'cpu' },
  });
  const bests = (scores[0] ?? []).map((_, seed) => objective.best(scores.map((own) => own[seed] ?? null)));
  return scores.map((own) => mean(own.map((score, seed) => objective.relative(score, bests[seed]))));
}
