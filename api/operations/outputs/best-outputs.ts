// The best stored output of each case.
import { isJudged } from '../../../analysis/summary.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { printable } from '../../../common/text/printable.ts';
import { toContent } from '../../../model/content.ts';
import { isSameScorer, scorerIdentity, type ScorerIdentity, scorerOfRun } from '../../../model/identity.ts';
import { readOutput, type StoredOutput, storedOutputs } from '../../../runner/history/results/outputs.ts';
import type { CaseSource, LoadedCase } from '../../../runner/workspace/cases/case.ts';
import type { Judgement } from '../../../scorer/problem.ts';
import { Scope } from '../../scope/scope.ts';
import { beats, judgeOutput } from './judge-file.ts';

export interface BestOutput {
  stored: StoredOutput;
  bytes: Buffer;
  judgement: Judgement;
}

export class BestOutputs {
  readonly #scope: Scope;
  readonly #source: CaseSource;
  readonly #scorer: ScorerIdentity;
  readonly #byInput: Map<string, StoredOutput[]>;

  constructor(scope: Scope, source: CaseSource) {
    this.#scope = scope;
    this.#source = source;
    this.#scorer = scorerIdentity(source.rules.scorer);
    this.#byInput = storedOutputs(scope.history, source.rules.name);
  }

  /** Judges the best output once more. It also tries all that only another scorer has judged, as any of those may win. */
  async of(loaded: LoadedCase): Promise<BestOutput | undefined> {
    const { rules } = this.#source;
    const all = this.#byInput.get(loaded.input.hash) ?? [];
    const current = all.filter(
      ({ run, answer }) =>
        isSameScorer(scorerOfRun(run), this.#scorer) && answer === (loaded.answer?.hash ?? null),
    );
    const known = new Set(current.filter(isJudged).map(({ source }) => source));
    const inOrder = current.toSorted(
      (left, right) => Number(beats(right, left, rules)) - Number(beats(left, right, rules)),
    );
    const tried = new Set<string>();
    let best: BestOutput | undefined;
    const consider = async (stored: StoredOutput): Promise<void> => {
      const { hash, bytes } = toContent(readOutput(this.#scope.history, stored));
      if (tried.has(hash)) return;
      tried.add(hash);
      const judgement = await judgeOutput(this.#scope, this.#source, loaded, bytes);
      // An output that was accepted before must not be passed over in silence.
      if (judgement.verdict === 'JE' && stored.verdict === 'AC')
        throw new UserError(
          'cases',
          printable(
            `the output of run ${stored.run.id} on ${loaded.name} could not be judged: ${judgement.message}`,
          ),
        );
      if (beats(judgement, best?.judgement, rules)) best = { stored, bytes, judgement };
    };
    for (const stored of inOrder) if (beats(stored, best?.judgement, rules)) await consider(stored);
    for (const stored of all.filter(({ source }) => !known.has(source))) await consider(stored);
    return best;
  }
}
