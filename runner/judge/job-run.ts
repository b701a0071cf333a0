import { NO_BYTES } from '../../common/bytes.ts';
import { formatBytes } from '../../common/text/units.ts';
import { type CheckerSpec, isChecker, type ToolSpec } from '../../model/problem/tool-spec.ts';
import type { Judgement } from '../../scorer/problem.ts';
import { type Exit, type Launch, type Launcher, OUTPUT_BEFORE, type ToolExit } from '../process/launcher.ts';
import type { PlannedCall, ToolCall } from '../programs/tools/toolbox.ts';
import type { Job } from './executor.ts';
import { type Interaction, judgeInteraction } from './interaction/interaction.ts';
import type { Pass } from './job-result.ts';
import {
  checkerCall,
  readExit,
  type Scored,
  scoreOutput,
  type ScoringContext,
  whyUnjudgeable,
  withReplyChecked,
} from './scoring.ts';
import { type ScoreStage, type SolveStage, stagesOf } from './stages.ts';

export interface StageRunners {
  launcher: Launcher;
  /** How to start the solution. Each stage adds the input. */
  launch: Launch;
  interact(checker: CheckerSpec, scoring: ScoringContext): Promise<Interaction>;
  /** The checker's call on the solution's stdout, if the same supervisor can run it straight afterwards. */
  planCheck(call: ToolCall, checker: ToolSpec): Promise<PlannedCall | undefined>;
  /** Judges the solution's exit alone. Returns undefined if it ended well. */
  failureOf: (exit: Exit) => Judgement | undefined;
}

export class JobRun {
  readonly passes: Pass[] = [];
  readonly #job: Job;
  readonly #runners: StageRunners;
  /** The scoring context, whose input changes with each pass. */
  readonly #scoring: ScoringContext;
  /** The checker's exit, if it has already run on the last output. */
  #checked: ToolExit | undefined;

  constructor(job: Job, scoring: ScoringContext, runners: StageRunners) {
    this.#job = job;
    this.#runners = runners;
    this.#scoring = scoring;
  }

  async run(): Promise<Scored> {
    for (const stage of stagesOf(this.#job)) {
      const scored = await (stage.kind === 'solve' ? this.#solve(stage) : this.#judge(stage));
      if (scored?.nextPass) Object.assign(this.#scoring, scored.nextPass);
      else if (scored) return scored;
    }
    throw new Error('the last stage gave no verdict');
  }

  async #solve({ input: from, output: to }: SolveStage): Promise<Scored | undefined> {
    const { input, signal } = this.#scoring;
    const launch = { ...this.#runners.launch };
    if (from) launch.writableFiles = { ...launch.writableFiles, [from]: input };
    else launch.input = input;
    if (to) launch.outputs = [...new Set([to, ...(launch.outputs ?? [])])];
    const check = to ? undefined : await this.#planCheck();
    launch.next = check?.launch;
    const exit = await this.#runners.launcher.launch(launch, signal);
    this.#checked = exit.next && check?.accept(exit.next);
    const output = to ? exit.files.get(to) : exit.stdout;
    this.passes.push({ input, output: output ?? NO_BYTES, exit });
    const failure = this.#runners.failureOf(exit) ?? (to ? this.#judgeOutputFile(to, exit) : undefined);
    return failure && { judgement: failure };
  }

  #planCheck(): Promise<PlannedCall | undefined> | undefined {
    const scoring = this.#scoring;
    const { scorer } = scoring;
    return isChecker(scorer) && !whyUnjudgeable(scoring)
      ? this.#runners.planCheck(checkerCall(scorer.tool, scoring, OUTPUT_BEFORE), scorer.tool)
      : undefined;
  }

  #judgeOutputFile(name: string, { files, stdout }: Exit): Judgement | undefined {
    const { outputBytes } = this.#job.limits;
    const size = files.get(name)?.length;
    if (size === undefined)
      return {
        verdict: 'WA',
        message: `it wrote no ${name}${stdout.length > 0 ? '; what it printed on stdout does not count' : ''}`,
      };
    return size > outputBytes
      ? { verdict: 'OLE', message: `wrote more than ${formatBytes(outputBytes)} to ${name}` }
      : undefined;
  }

  #judge({ kind, mayContinue }: ScoreStage): Scored | Promise<Scored> {
    const scoring = Object.assign(this.#scoring, { mayContinue });
    const { scorer, isScored } = scoring;
    if (isChecker(scorer) && kind === 'interact') return this.#interact(scorer, scoring);
    if (isChecker(scorer) && this.#checked)
      return withReplyChecked(readExit(scorer, scorer.tool, this.#checked, isScored), scoring);
    return scoreOutput(scoring, this.passes.at(-1)?.output ?? NO_BYTES, this.passes.at(-1)?.exit.stderr);
  }

  async #interact(checker: CheckerSpec, scoring: ScoringContext): Promise<Scored> {
    const obstacle = whyUnjudgeable(scoring);
    if (obstacle) return { judgement: obstacle };
    const interaction = await this.#runners.interact(checker, scoring);
    const { failureOf } = this.#runners;
    const { exit, ...scored } = await judgeInteraction(
      interaction,
      this.#job.limits,
      failureOf,
      checker,
      scoring,
    );
    this.passes.push({ input: scoring.input, output: exit.stdout, exit });
    return scored;
  }
}
