import { scorerId } from '../model/identity.ts';
import type { History } from '../runner/history/history.ts';
import { noteImportedScore } from '../runner/history/results/bests.ts';
import { scanCaseFolder, toCaseRef } from '../runner/workspace/cases/folder.ts';
import { mapCases, type Planner } from '../runner/workspace/cases/planner.ts';
import type { ProblemSetup } from '../runner/workspace/problems.ts';

/** Stores another tool's best scores in the history. `scores` are by the name of the case's input file. */
export async function importBests(
  history: History,
  problem: ProblemSetup,
  scores: Map<string, number>,
  planner: Planner,
): Promise<void> {
  const { rules, casesFolder } = problem;
  const cases = scanCaseFolder(casesFolder, () => {}).map((paired) => toCaseRef(casesFolder, paired));
  const scored = await mapCases(cases, problem, planner, ({ name, input, answer }) => ({
    input: input.hash,
    answer: answer?.hash ?? null,
    score: scores.get(`${name}.in`),
  }));
  const judged = { scorer: scorerId(rules.scorer), setup: { rules } };
  history.database.transaction(() => {
    for (const { score, ...hashes } of scored)
      if (score !== undefined) noteImportedScore(history, judged, hashes, score);
  });
}
