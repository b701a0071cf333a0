// `score --record`: stores an output that was made elsewhere, as a run of one case that no solution made.
import path from 'node:path';
import { recordOf } from '../../../runner/schedule/step/perform.ts';
import { optionError } from '../../../common/errors/user-error.ts';
import { toContent } from '../../../model/content.ts';
import { scorerId } from '../../../model/identity.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import { notRun } from '../../../model/runs/outcome.ts';
import type { RunSetup } from '../../../model/runs/records.ts';
import { makeVersion } from '../../../model/version.ts';
import type { ScoreDocument } from '../../../reports/json/types/documents.ts';
import { bestFinder } from '../../../runner/history/results/bests.ts';
import { insertResults } from '../../../runner/history/results/write.ts';
import { insertBatch, insertRun, markComplete } from '../../../runner/history/write-runs.ts';
import { judgedAs } from '../../../runner/judge/scoring.ts';
import { thisMachine } from '../../../runner/system/machine.ts';
import type { LoadedCase } from '../../../runner/workspace/cases/case.ts';
import { mapCases } from '../../../runner/workspace/cases/planner.ts';
import { selectCases } from '../../../runner/workspace/cases/select.ts';
import type { ProblemSetup } from '../../../runner/workspace/problems.ts';
import type { Judgement } from '../../../scorer/problem.ts';
import { Scope } from '../../scope/scope.ts';

/** The problem's own case with this input, as only its records count. */
export async function ownCaseOf(
  scope: Scope,
  problem: ProblemSetup,
  given: LoadedCase,
): Promise<{ ref: CaseRef; loaded: LoadedCase }> {
  const cases = await selectCases(problem, {}, scope);
  const matches = await mapCases(cases, problem, scope, (loaded) =>
    loaded.input.hash === given.input.hash ? loaded : undefined,
  );
  const at = matches.findIndex(Boolean);
  const [ref, loaded] = [cases[at], matches[at]];
  if (ref && loaded) return { ref, loaded };
  throw optionError(
    'record',
    `no case of ${problem.rules.name} has that input`,
    'Add it first, with arbiter add.',
  );
}

export function recordOutput(
  scope: Scope,
  { rules, casesFolder, contents }: ProblemSetup,
  { ref, loaded }: { ref: CaseRef; loaded: LoadedCase },
  { file, bytes, judgement }: { file: string; bytes: Buffer; judgement: Judgement },
): NonNullable<ScoreDocument['recorded']> {
  const { root } = scope.workspace;
  const history = scope.writableHistory();
  const build = { language: '', install: '', files: [], build: [], run: [], sanitize: false, timeLimitMs: 0 };
  const setup: RunSetup = {
    rules,
    casesFolder: path.relative(root, casesFolder),
    build,
    flags: { problem: rules.name },
    expect: [],
    deterministic: true,
    asContest: false,
    trial: true,
  };
  const entry = {
    solution: scope.display(file),
    path: path.relative(root, file),
    revision: null,
    version: makeVersion(toContent(bytes), new Map()),
    params: {},
    setup,
    contents,
    plan: { cases: [ref], repeats: 1 },
    conditions: 'recorded',
    toolchain: '',
    buildLog: '',
  };
  const record = recordOf(loaded, 0, {
    outcome: { ...notRun('AC', ''), ...judgedAs(judgement) },
    machine: thisMachine(),
  });
  const judged = { scorer: scorerId(rules.scorer), setup };
  return history.database.transaction(() => {
    const bestBefore = bestFinder(history, judged)(record) ?? null;
    const id = insertRun(history, insertBatch(history, { purpose: 'record', request: {} }, null), entry);
    const caseContents = loaded.answer ? [loaded.input, loaded.answer] : [loaded.input];
    insertResults(history, [
      { run: { ...judged, id }, record, contents: caseContents, artefacts: { output: bytes } },
    ]);
    markComplete(history, id);
    return { run: id, case: loaded.name, bestBefore };
  });
}
