// What shows a stored result: its picture, drawn when it is asked for, or its tester's window.
import { type Bytes, inMemory, NO_BYTES } from '../../../common/bytes.ts';
import { getOrAdd } from '../../../common/collections.ts';
import { attempt, UserError } from '../../../common/errors/user-error.ts';
import type { Contents } from '../../../model/content.ts';
import { genArgsOf, splitGenArgs } from '../../../model/problem/gen-args.ts';
import { filesOfTool, isChecker, type ToolSpec, uses } from '../../../model/problem/tool-spec.ts';
import { drawingTool, type VisualiserSpec } from '../../../model/problem/visualiser.ts';
import type { ResultRecord, RunHeader } from '../../../model/runs/records.ts';
import { lockWorkspace } from '../../../runner/history/locks.ts';
import { findRuns } from '../../../runner/history/read-runs.ts';
import { readStored, type ReadStored, storedReader } from '../../../runner/history/results/read-files.ts';
import { PICTURE_NOT_KEPT } from '../../../runner/history/results/write.ts';
import { draw } from '../../../runner/judge/visualiser/draw.ts';
import { withWindow } from '../../../runner/judge/visualiser/replay.ts';
import type { ReadyTool, ShownCase } from '../../../runner/judge/visualiser/shown-case.ts';
import { callFor } from '../../../runner/programs/tools/checker-call.ts';
import { withArgs } from '../../../runner/workspace/cases/case.ts';
import { scorerFor } from '../../../runner/workspace/cases/patterns.ts';
import { testerMakesInput } from '../../../runner/workspace/cases/tools.ts';
import { loadNamedProblem, type ProblemSetup } from '../../../runner/workspace/problems.ts';
import { createProblem, isBuiltIn } from '../../../scorer/kinds.ts';
import { attemptOf } from '../../../scorer/problem.ts';
import type { Scope } from '../../scope/scope.ts';
import { placeOf, problemOfRun } from '../../versions/problem-history.ts';

export function cleanedAway(run: RunHeader, name: string): UserError {
  return new UserError(
    'history',
    `the ${name} of run ${run.id} was removed by arbiter clean`,
    'Run the case again.',
  );
}

/** The pictures of one run's results. */
export class RunPictures {
  /** The problem's present visualiser, so that a new or edited one shows old runs too, or else the run's own. */
  readonly visualiser: VisualiserSpec;
  /** Why the problem cannot be read as it is now. */
  readonly problemFault: UserError | undefined;
  readonly #scope: Scope;
  readonly #run: RunHeader;
  /**
   * The run whose checker drew the pictures. A rescored copy's checker has drawn none, and its files are not
   * stored.
   */
  readonly #original: RunHeader;
  readonly #problem: ProblemSetup | undefined;
  readonly #contents = new WeakMap<ToolSpec, Contents>();
  #isLocked = false;

  /** Runs that share `known` read each problem from the disk once. */
  constructor(scope: Scope, run: RunHeader, known = new Map<string, ProblemSetup | UserError>()) {
    this.#scope = scope;
    this.#run = run;
    this.#original = (run.rescoreOf !== null && findRuns(scope.history, { id: run.rescoreOf })[0]) || run;
    const problem = getOrAdd(known, JSON.stringify([run.problem, run.path, placeOf(scope, run)]), () =>
      attempt(() => problemOfRun(scope, run) ?? loadNamedProblem(scope.workspace, run.problem)),
    );
    if (problem instanceof UserError) this.problemFault = problem;
    else this.#problem = problem;
    const [now, then] = [this.#problem?.rules.visualiser, run.setup.rules.visualiser];
    // An address that the config no longer names is not downloaded. A tool may be all that can draw the run.
    this.visualiser = { web: now?.web ?? null, tool: now?.tool ?? then?.tool ?? null };
  }

  load(result: ResultRecord): ShownCase {
    const [input, output, answer = null, transcript = NO_BYTES] = [
      'input',
      'output',
      'answer',
      'transcript',
    ].map((name) => this.#read(result, name));
    if (!input || !output) throw cleanedAway(this.#run, 'output');
    return { seed: result.seed, input, output, answer, transcript };
  }

  /** The program that plays the case in a window of its own, if there is one. */
  playerOf(result: ResultRecord): ReadyTool | undefined {
    const own = this.visualiser.tool;
    const { rules } = this.#run.setup;
    const tool = own && uses(own, 'solution') ? own : withWindow(scorerFor(rules, result.case));
    if (!tool) return undefined;
    // It makes the input again from the seed, and without the arguments that would be another game.
    const makesInput = testerMakesInput(rules) && uses(tool, 'seed');
    return this.#ready(withArgs(tool, makesInput ? splitGenArgs(genArgsOf(result) ?? '') : []));
  }

  /** Those of the results whose picture it takes a program to draw. */
  needingDrawing(results: ResultRecord[]): ResultRecord[] {
    const { history } = this.#scope;
    const read = storedReader(history, results, PICTURE_NOT_KEPT);
    const drawable = results.filter((result) => this.#drawerOf(result, read));
    const readPicture = storedReader(history, drawable, 'picture');
    return drawable.filter((result) => readPicture(this.#run, result, 'picture')?.length === 0);
  }

  /** A stored picture comes first. Throws a `UserError` if there is none and none can be drawn. */
  async pictureOf(result: ResultRecord): Promise<Buffer> {
    const stored = this.#read(result, 'picture');
    if (!stored) throw cleanedAway(this.#run, 'picture');
    if (stored.length > 0) return inMemory(stored);
    const tool = this.#drawerOf(result, storedReader(this.#scope.history, [result], PICTURE_NOT_KEPT));
    const { toolbox, signal } = this.#scope;
    if (tool) return draw(this.#ready(tool), await this.#withFeedback(tool, result), toolbox, signal);
    const { kind } = this.#run.setup.rules.scorer;
    // A case that the judge failed on may have an input that cannot be drawn.
    const isDrawable = isBuiltIn(kind) && result.verdict !== 'JE' && result.verdict !== 'CE';
    const builtIn = isDrawable ? createProblem({ kind }).render?.(attemptOf(this.load(result))) : undefined;
    if (builtIn) return Buffer.from(builtIn);
    throw new UserError(
      'visualiser',
      `case ${result.case} of run ${this.#run.id} has no picture${result.verdict === 'CE' ? ': its solution did not compile' : ''}`,
      result.verdict === 'CE'
        ? undefined
        : 'Name a program that draws one under [visualiser] in problem.toml.',
    );
  }

  /** A package's visualiser may read the files that its validator leaves, so the validator runs again first. */
  async #withFeedback(visualiser: ToolSpec, result: ResultRecord): Promise<ShownCase> {
    const shown = this.load(result);
    const scorer = scorerFor(this.#original.setup.rules, result.case);
    const isValidated =
      scorer.kind === 'kattis' && isChecker(scorer) && scorer.role === 'checker' && !scorer.passes;
    if (!isValidated || visualiser === scorer.tool || !uses(visualiser, 'dir')) return shown;
    const { tool, contents } = this.#ready(scorer.tool);
    const call = { ...callFor(tool, shown, shown.output), input: shown.output };
    const { files } = await this.#scope.toolbox.run(tool, call, contents, this.#scope.signal);
    return { ...shown, feedback: Object.fromEntries(files) };
  }

  #read(result: ResultRecord, name: string): Bytes | undefined {
    return readStored(this.#scope.history, this.#run, result, name);
  }

  #drawerOf(result: ResultRecord, read: ReadStored): ToolSpec | undefined {
    if (result.verdict === 'CE') return undefined;
    const own = drawingTool(this.visualiser);
    if (own) return own;
    const scorer = scorerFor(this.#original.setup.rules, result.case);
    return isChecker(scorer) && read(this.#run, result, PICTURE_NOT_KEPT)?.length ? scorer.tool : undefined;
  }

  /** The history has a run's tools as they were, however they have been edited since. */
  #ready(tool: ToolSpec): ReadyTool {
    const { history, workspace } = this.#scope;
    if (!this.#isLocked) {
      // Without the lock, `clean` could remove the tool's build while it runs.
      const lock = lockWorkspace(workspace.stateFolder, 'shared');
      this.#scope.defer(() => lock?.release());
      this.#isLocked = true;
    }
    const files = [...(tool.build?.files ?? []), ...filesOfTool(tool)];
    const contents =
      this.#contents.get(tool) ??
      new Map(files.map(({ hash }) => [hash, this.#problem?.contents.get(hash) ?? history.blobs.get(hash)]));
    this.#contents.set(tool, contents);
    return { tool, contents };
  }
}
