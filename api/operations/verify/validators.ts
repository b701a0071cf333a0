// Asks a package's validators about an input, an answer or an output.
import { checkAgainst } from '../../../common/schema.ts';
import { joinValidators } from '../../../import/draft.ts';
import { type ProblemRules, scoreDemandOf } from '../../../model/problem/rules.ts';
import { isChecker, isInteractiveScorer, passesOf } from '../../../model/problem/tool-spec.ts';
import { scoreOutput } from '../../../runner/judge/scoring.ts';
import { withArgs } from '../../../runner/workspace/cases/case.ts';
import { scorerFor, validatorsFor } from '../../../runner/workspace/cases/patterns.ts';
import { CaseFault, type RunTool, runValidators } from '../../../runner/workspace/cases/tools.ts';
import { describeValidators } from '../../../runner/workspace/config/overrides.ts';
import { problemSchema } from '../../../runner/workspace/config/schema.ts';
import type { Judgement } from '../../../scorer/problem.ts';
import type { Subject } from './subject.ts';

/** With these flags, BAPCtools asks an output validator whether an answer file is well formed. */
const STRICTLY = ['case_sensitive', 'space_change_sensitive'];

export interface Judged {
  /** The name by which the problem's overrides apply. */
  name: string;
  input: Buffer;
  answer: Buffer;
}

/** A validator may reject by crashing, as a failed assertion does. */
function crashAsRejection(error: unknown): string {
  if (error instanceof CaseFault) return error.message;
  throw error;
}

export class Validators {
  readonly #subject: Subject;
  readonly #rules: ProblemRules;
  /** The problem's rules, with the answer validators in place of the input validators. */
  readonly #answerRules: ProblemRules;

  constructor(subject: Subject) {
    const { problem, converted, contents } = subject;
    const config = checkAgainst(problemSchema, {
      validator: joinValidators(converted.claims.answerValidators),
    });
    const home = { folder: problem.casesFolder, languages: problem.languages, contents, sources: [] };
    this.#subject = subject;
    this.#rules = problem.rules;
    this.#answerRules = { ...problem.rules, ...describeValidators(config, home) };
  }

  get checksInputs(): boolean {
    return validatorsFor(this.#rules).length > 0;
  }

  get checksAnswers(): boolean {
    return validatorsFor(this.#answerRules).length > 0;
  }

  /** Whether an output can be judged by itself, with no solution running. */
  get checksOutputs(): boolean {
    return !isInteractiveScorer(this.#rules.scorer) && passesOf(this.#rules.scorer) === 1;
  }

  /** Whether outputs are judged by a program of the package's own. */
  get hasChecker(): boolean {
    return this.checksOutputs && isChecker(this.#rules.scorer);
  }

  /** Whether the package's own output validator judges its answers, as if they were outputs. */
  get judgesAnswers(): boolean {
    return this.hasChecker && this.#subject.converted.claims.answersAreOutputs !== 'none';
  }

  /** Why an input is not valid, or undefined. */
  inputFault(name: string, input: Buffer): Promise<string | undefined> {
    return runValidators(validatorsFor(this.#rules, name), input, this.#subject.runTool).catch(
      crashAsRejection,
    );
  }

  /** Why the answer validators reject an answer, or undefined. */
  answerFault({ name, input, answer }: Judged): Promise<string | undefined> {
    const { runTool } = this.#subject;
    // A program also gets the case's input. A description of the format, which has no exit code of its own, does not.
    const withInput: RunTool = (tool, call) =>
      runTool(tool, tool.validExitCode === undefined ? call : { input: answer, files: { input } });
    return runValidators(validatorsFor(this.#answerRules, name), answer, withInput).catch(crashAsRejection);
  }

  async judge({ name, input, answer }: Judged, output: Buffer, isStrict = false): Promise<Judgement> {
    const { scope, contents } = this.#subject;
    const usual = scorerFor(this.#rules, name);
    const scorer = isStrict && isChecker(usual) ? { ...usual, tool: withArgs(usual.tool, STRICTLY) } : usual;
    const scoring = { scorer, isScored: scoreDemandOf(this.#rules), input, answer, seed: null, contents };
    return (await scoreOutput({ ...scoring, toolbox: scope.toolbox, signal: scope.signal }, output))
      .judgement;
  }
}
