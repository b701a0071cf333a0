// Runs each submission until more cases would tell nothing that is worth their time.
import { hasMessage } from '../../../analysis/checks/declared.ts';
import type { ResultRecord, RunSetup } from '../../../model/runs/records.ts';
import { RunAll } from '../../../runner/schedule/run-all.ts';
import type { Run, Step, Strategy } from '../../../runner/schedule/strategy.ts';
import { ANY_VERDICT, countsAs, isUnexpectedVerdict } from '../../../scorer/expectation.ts';
import { isFailure, type Verdict } from '../../../scorer/problem.ts';

/** A failure that some case must show. Without `cases`, any case may. */
interface Demand {
  cases: Set<string> | undefined;
  isMetBy: (result: ResultRecord) => boolean;
}

function demandOf(verdicts: Verdict[], cases?: Set<string>): Demand[] {
  const isMetBy = ({ verdict }: ResultRecord): boolean => verdicts.some((own) => countsAs(verdict, own));
  return verdicts.length > 0 ? [{ cases, isMetBy }] : [];
}

function demandsOf({ expect, declared, rules }: RunSetup): Demand[] {
  const first = (verdicts: Verdict[] = []): Verdict[] => verdicts.slice(0, 1).filter(isFailure);
  const ofGroups = (declared?.groups ?? []).flatMap(({ name, expect: own }) =>
    demandOf(first(own), new Set(rules.groups?.find((group) => group.name === name)?.cases)),
  );
  const ofRules = (declared?.verdicts ?? []).flatMap(({ cases, required = [], message }): Demand[] => [
    ...demandOf(required, new Set(cases)),
    ...(message
      ? [{ cases: new Set(cases), isMetBy: (result: ResultRecord) => hasMessage(result, message) }]
      : []),
  ]);
  return [...demandOf(first(expect)), ...ofGroups, ...ofRules];
}

/** The cases on which a submission may not time out, though it may on others. */
function casesToPassInTime({ declared, rules }: RunSetup): Set<string> {
  const isStrict = (permitted?: Verdict[]): boolean => permitted?.includes('TLE') === false;
  const groups = (declared?.groups ?? []).filter(({ expect }) => isStrict(expect)).map(({ name }) => name);
  return new Set(
    [
      ...(declared?.verdicts ?? []).filter(({ permitted }) => isStrict(permitted)),
      ...(rules.groups ?? []).filter(({ name }) => groups.includes(name)),
    ].flatMap(({ cases }) => cases),
  );
}

class Progress {
  readonly #setup: RunSetup;
  readonly #inTime: Set<string>;
  #demands: Demand[];
  readonly #failed = new Set<string>();
  #hasTimedOut = false;
  #isBroken = false;

  constructor(setup: RunSetup) {
    this.#setup = setup;
    this.#inTime = casesToPassInTime(setup);
    this.#demands = demandsOf(setup);
  }

  add(result: ResultRecord): void {
    const { case: name, verdict } = result;
    this.#demands = this.#demands.filter(
      ({ cases, isMetBy }) => cases?.has(name) === false || !isMetBy(result),
    );
    if (isFailure(verdict)) this.#failed.add(name);
    this.#hasTimedOut ||= verdict === 'TLE';
    this.#isBroken ||= verdict === 'CE' || isUnexpectedVerdict(verdict, this.#setup.expect);
  }

  /**
   * A case that ends in time is cheap, so a submission goes on while one could break its rules, and until a second one
   * has caught it. After a time-out, only the cases that its declaration turns on are run.
   */
  needs(name: string): boolean {
    const { expect, declared } = this.#setup;
    if (this.#isBroken) return false;
    if (this.#demands.some(({ cases }) => cases?.has(name) !== false) || this.#bearsOnPoints(name))
      return true;
    if (this.#hasTimedOut) return this.#inTime.has(name);
    const isFree =
      ANY_VERDICT.every((verdict) => !isUnexpectedVerdict(verdict, expect)) &&
      !declared?.groups.length &&
      !declared?.verdicts?.some(({ permitted }) => permitted);
    return !isFree || this.#failed.size < 2;
  }

  #bearsOnPoints(name: string): boolean {
    const { declared, rules } = this.#setup;
    if (!declared?.points && !declared?.groups.some(({ points }) => points)) return false;
    return (rules.groups ?? []).some(({ cases, aggregate, stopsAtFailure }) => {
      const place = cases.indexOf(name);
      const decisive =
        aggregate === 'all' || aggregate === 'min' ? cases : cases.slice(0, stopsAtFailure ? place : 0);
      return place !== -1 && !decisive.some((other) => this.#failed.has(other));
    });
  }
}

export class UntilSettled implements Strategy {
  readonly finished = false;
  readonly #all: RunAll;
  readonly #progress: Map<Run, Progress>;

  constructor(runs: Run[]) {
    this.#all = new RunAll(runs);
    this.#progress = new Map(runs.map((run) => [run, new Progress(run.setup)]));
  }

  next(): Step | undefined {
    for (let step = this.#all.next(); step; step = this.#all.next()) {
      const { name } = step.case;
      if (step.runs.some((run) => this.#progress.get(run)?.needs(name))) return step;
    }
    return undefined;
  }

  observe({ runs }: Step, results: ResultRecord[]): void {
    runs.forEach((run, index) => results[index] && this.#progress.get(run)?.add(results[index]));
  }
}
