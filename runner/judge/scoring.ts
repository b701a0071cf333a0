// Judges a finished output, with any kind of scorer.
import type { Bytes } from '../../common/bytes.ts';
import { attempt, UserError } from '../../common/errors/user-error.ts';
import type { Contents } from '../../model/content.ts';
import type { ScoreDemand } from '../../model/problem/rules.ts';
import {
  type CheckerSpec,
  isChecker,
  type ScorerSpec,
  type ToolSpec,
  uses,
} from '../../model/problem/tool-spec.ts';
import type { Outcome } from '../../model/runs/outcome.ts';
import { kindOf } from '../../scorer/kinds.ts';
import { type Attempt, attemptOf, type Judgement, NO_ANSWER } from '../../scorer/problem.ts';
import { readReply } from '../../scorer/replies/index.ts';
import { checkerFault } from '../../scorer/replies/reply.ts';
import type { ToolExit } from '../process/launcher.ts';
import { callFor, type CheckedCase } from '../programs/tools/checker-call.ts';
import { problemOf } from '../programs/tools/problem.ts';
import { type ToolCall, toolFault, type ToolRunner } from '../programs/tools/toolbox.ts';

const PICTURE = /\.(html|svg|png|jpe?g)$/i;
const SERIES = /^(team|judge)image-/;

/** All that is needed to judge an output on one case. */
export interface ScoringContext extends CheckedCase {
  scorer: ScorerSpec;
  isScored: ScoreDemand;
  toolbox: ToolRunner;
  /** Whether the checker may ask for another pass. */
  mayContinue?: boolean;
  /** Passed on to the checker's `Launch`. */
  maxSupervisors?: number | undefined;
  contents: Contents;
  signal: AbortSignal;
}

export interface Scored {
  judgement: Judgement;
  picture?: Buffer | undefined;
  /** Set when the checker asks for another pass. */
  nextPass?: { input: Buffer; feedback: Record<string, Buffer> } | undefined;
}

/** The scorer's part of an outcome. */
export function judgedAs({
  verdict,
  score,
  message = '',
  detail = '',
  hint = '',
  warning = '',
  metrics = {},
}: Judgement): Pick<Outcome, keyof Judgement> {
  return { verdict, score: score ?? null, message, detail, hint, warning, metrics };
}

export function pictureAmong(files: ToolExit['files']): Buffer | undefined {
  const names = [...files.keys()].filter((name) => PICTURE.test(name));
  // Of a package's series of pictures, the format shows the one without a number, or else the last.
  const shown = names.find((name) => !SERIES.test(name)) ?? names.toSorted().at(-1);
  return shown === undefined ? undefined : files.get(shown);
}

export function readExit(
  checker: CheckerSpec,
  tool: ToolSpec,
  exit: ToolExit,
  isScored: ScoreDemand,
): Scored {
  const { code, stdout, stderr, files } = exit;
  const fault = toolFault(exit, tool);
  const { nextInputFile } = kindOf(checker);
  const input = nextInputFile === undefined ? undefined : files.get(nextInputFile);
  return {
    judgement:
      fault === undefined
        ? readReply(checker, { code: code ?? 0, stdout, stderr, files }, isScored !== false)
        : checkerFault(fault, exit),
    picture: pictureAmong(files),
    nextPass: input && {
      input,
      feedback: Object.fromEntries([...files].filter(([name]) => name !== nextInputFile)),
    },
  };
}

export function checkerCall(tool: ToolSpec, scoring: ScoringContext, output: Bytes): ToolCall {
  const call = callFor(tool, scoring, output);
  // A checker that is not told of the output's file reads it on stdin, as Kattis's do.
  call.input = uses(tool, 'output') ? undefined : output;
  call.maxSupervisors = scoring.maxSupervisors;
  return call;
}

export async function runChecker(
  checker: CheckerSpec,
  tool: ToolSpec,
  scoring: ScoringContext,
  output: Bytes,
): Promise<Scored> {
  const exit = await scoring.toolbox.run(
    tool,
    checkerCall(tool, scoring, output),
    scoring.contents,
    scoring.signal,
  );
  return readExit(checker, tool, exit, scoring.isScored);
}

/** The judgement for a case that lacks the seed or the answer that its checker needs. */
export function whyUnjudgeable({ scorer, answer, seed }: ScoringContext): Judgement | undefined {
  if (!isChecker(scorer)) return undefined;
  if (seed === null && uses(scorer.tool, 'seed'))
    return { verdict: 'JE', message: 'the checker takes a {seed}, and this case has none: name it seed-N' };
  if (answer !== null || !scorer.needsAnswer) return undefined;
  return {
    ...NO_ANSWER,
    message: `${NO_ANSWER.message} (set needs_answer = false if the checker reads none)`,
  };
}

async function scoreInProcess(
  { scorer, input, answer }: ScoringContext,
  output: Bytes,
  stderr?: Buffer,
): Promise<Scored> {
  const problem = problemOf(scorer);
  if (problem.compare) return { judgement: answer ? problem.compare(answer, output) : NO_ANSWER };
  const given: Attempt = {
    ...attemptOf({ input, output, answer }),
    ...(kindOf(scorer).isSelfReported && { stderr }),
  };
  const judgement = (await problem.score?.(given)) ?? NO_ANSWER;
  const { render } = problem;
  // A module's picture is drawn now, because the module may have changed by the time of a report.
  if (scorer.kind !== 'module' || !render) return { judgement };
  const picture = attempt(() => Buffer.from(render(given)));
  if (!(picture instanceof UserError)) return { judgement, picture };
  return { judgement: judgement.verdict === 'AC' ? { ...judgement, warning: picture.message } : judgement };
}

function replyFault(
  { judgement: { verdict, score }, nextPass }: Scored,
  { scorer, isScored, mayContinue }: ScoringContext,
): string | undefined {
  if (verdict === 'JE') return undefined;
  if (nextPass && verdict !== 'AC')
    return `the checker rejected the output, and yet wrote ${kindOf(scorer).nextInputFile}`;
  if (nextPass)
    return mayContinue ? undefined : 'the checker asks for another pass, which `passes` does not allow here';
  // A pass with no score would rank as a failure.
  return isScored === true && verdict === 'AC' && score === undefined
    ? 'the problem has an objective, but the scorer passed this output with no score'
    : undefined;
}

/** Turns a reply that contradicts itself or the problem's rules into a JE. */
export function withReplyChecked(scored: Scored, scoring: ScoringContext): Scored {
  const message = replyFault(scored, scoring);
  return message === undefined ? scored : { judgement: { verdict: 'JE', message }, picture: scored.picture };
}

export async function scoreOutput(scoring: ScoringContext, output: Bytes, stderr?: Buffer): Promise<Scored> {
  const { scorer } = scoring;
  const obstacle = whyUnjudgeable(scoring);
  if (obstacle) return { judgement: obstacle };
  const scored = isChecker(scorer)
    ? runChecker(scorer, scorer.tool, scoring, output)
    : scoreInProcess(scoring, output, stderr);
  return withReplyChecked(await scored, scoring);
}
