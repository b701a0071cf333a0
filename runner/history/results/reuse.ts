// Finds the stored results that may be reused instead of running a step again.
//
// Build, parameters, scorer, limits, sandbox, job count, machine, case and repeat must match. Whatever else a score
// depends on, such as the clock or a file that the solution reads, shows only by running. So some of the stored cases
// always run again, and the new results say how far the others can be trusted.
import type { Bytes } from '../../../common/bytes.ts';
import { groupBy } from '../../../common/collections.ts';
import { canonicalJson } from '../../../common/text/canonical-json.ts';
import { caseKey } from '../../../model/identity.ts';
import { toolsOf } from '../../../model/problem/tool-spec.ts';
import type { ResultRecord, RunRecord, RunSetup, StoredResult } from '../../../model/runs/records.ts';
import type { LoadedCase } from '../../workspace/cases/case.ts';
import type { History } from '../history.ts';
import { findRuns } from '../read-runs.ts';
import { readArtefact } from './read-files.ts';
import { readResults } from './read.ts';

export interface ReusableResult {
  result: StoredResult;
  batch: number;
  /** Whether the command that measured the result was interrupted. */
  isUnfinished: boolean;
}

/** How the solution and the scorer's programs are started, which a run's `conditions` do not cover. */
function commandsOf({ build, rules }: RunSetup): string {
  const tools = toolsOf(rules.scorer).map((tool) => [tool.build?.build, tool.build?.run, tool.inputs]);
  return canonicalJson([build.run, build.variables, tools]);
}

/** The stored results that one of a comparison's runs could reuse. */
export class ReusableResults {
  readonly #history: History;
  /** The results by repeat and case, the newest first. */
  readonly #results: Map<string, ReusableResult[]>;

  constructor(
    history: History,
    { conditions, id: own, setup }: Pick<RunRecord, 'conditions' | 'id' | 'setup'>,
    machines: string[],
  ) {
    const runs = findRuns(history, { conditions }).filter(
      (run) => run.id !== own && !run.forgotten && commandsOf(run.setup) === commandsOf(setup),
    );
    const all = runs.flatMap(({ id, batch, status }) =>
      readResults(history, id, true).map((result) => ({
        result,
        batch,
        isUnfinished: status === 'incomplete',
      })),
    );
    // Failures are never reused: their cause may have been fixed in a way that the conditions do not show.
    const usable = all.filter(({ result }) => result.verdict === 'AC' && machines.includes(result.machine));
    this.#history = history;
    this.#results = groupBy(usable, ({ result }) => `${result.repeat}:${caseKey(result)}`);
  }

  /** The stored results for a case and repeat, the newest first. */
  find({ name, input, answer }: LoadedCase, repeat: number): ReusableResult[] {
    const key = caseKey({ case: name, input: input.hash, answer: answer?.hash ?? null });
    return this.#results.get(`${repeat}:${key}`) ?? [];
  }

  /** The newest stored result of the same case and repeat. */
  counterpartOf(result: ResultRecord): StoredResult | undefined {
    return this.#results.get(`${result.repeat}:${caseKey(result)}`)?.[0]?.result;
  }

  /** A result's output. Undefined if it was empty, or has been cleaned away. */
  outputOf({ id }: StoredResult): Bytes | undefined {
    return readArtefact(this.#history, id, 'output');
  }
}
