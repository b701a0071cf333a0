// Reads the features of a case whose input a tester makes. All that arbiter sees of it is what the tester sends.
import type { Bytes } from '../../../../common/bytes.ts';
import type { CaseRef } from '../../../../model/problem/case-ref.ts';
import { isChecker } from '../../../../model/problem/tool-spec.ts';
import { leadingNumbers } from '../../../../scorer/leading-numbers.ts';
import type { Measures } from '../../../../scorer/problem.ts';
import { outputSuffix } from '../../../../scorer/replies/reply.ts';
import { LaunchError } from '../../../process/launcher.ts';
import { callFor } from '../../../programs/tools/checker-call.ts';
import { runWithStub } from '../../../programs/tools/stub-solution.ts';
import { type CaseSource, type LoadedCase, scorerOfCase } from '../case.ts';
import type { Planner } from '../planner.ts';

const TRANSCRIPT_BYTES_SEARCHED = 65_536;
/** How long to wait for more words from a tester that expects an answer before it has sent all the features. */
const WAIT_SECONDS = 2;

export type TesterContext = Pick<Planner, 'toolbox' | 'signal' | 'workspace'>;

export function hasAll(features: Measures, names: string[]): boolean {
  return names.every((name) => Object.hasOwn(features, name));
}

export function featuresInTranscript(transcript: Bytes, names: string[]): Measures {
  const lines = transcript.subarray(0, TRANSCRIPT_BYTES_SEARCHED).toString('latin1').split('\n');
  const told = lines.filter((line) => line.startsWith('< ')).map((line) => line.slice(2));
  return leadingNumbers(Buffer.from(told.join('\n'), 'latin1'), names);
}

/** A stub solution that saves the first `count` words that it is sent, and ends. */
function recorderScript(count: number): string {
  return `set -f
IFS=' \t\r'
left=${count}
while [ $left -gt 0 ] && { read -r line || [ -n "$line" ]; }; do
  printf '%s\\n' "$line" >> "$0.saved"
  if [ -z "$!" ]; then (sleep ${WAIT_SECONDS} && kill $$) > /dev/null 2>&1 & fi
  set -- $line
  left=$((left - $#))
done
[ -z "$!" ] || kill $!`;
}

/** Starts the tester with a stub solution, to learn how its input begins. */
export async function askTester(
  ref: CaseRef,
  { input, seed }: LoadedCase,
  { rules, contents }: CaseSource,
  { toolbox, signal, workspace }: TesterContext,
): Promise<Pick<LoadedCase, 'features' | 'fault'>> {
  const scorer = scorerOfCase(rules, ref);
  if (!isChecker(scorer)) return { features: {} };
  const call = { ...callFor(scorer.tool, { input: input.bytes, answer: null, seed }), input: input.bytes };
  const stub = { script: recorderScript(rules.featureNames.length) };
  try {
    const { exit, saved } = await runWithStub(scorer.tool, call, stub, {
      host: workspace,
      toolbox,
      contents,
      signal,
    });
    return saved
      ? { features: leadingNumbers(saved, rules.featureNames) }
      : { features: {}, fault: `the tester told the solution nothing${outputSuffix(exit)}` };
  } catch (error) {
    if (error instanceof LaunchError) return { features: {}, fault: error.message };
    throw error;
  }
}
