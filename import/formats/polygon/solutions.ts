// Each solution's tags become what it declares.
import * as path from 'node:path';
import { ANY_VERDICT } from '../../../scorer/expectation.ts';
import type { ProblemToml } from '../../draft.ts';
import type { Tree } from '../../sources/tree.ts';
import type { TaggedSolution } from './descriptor.ts';
import type { PolygonPrograms } from './programs.ts';

type PolygonVerdict = 'AC' | 'WA' | 'PE' | 'TLE' | 'MLE' | 'RE';

// The `expect` for each tag: the first verdict must occur, and the others may.
const VERDICTS_OF = new Map<string, PolygonVerdict[]>([
  ['main', ['AC']],
  ['accepted', ['AC']],
  ['wrong-answer', ['WA']],
  ['presentation-error', ['PE']],
  ['time-limit-exceeded', ['TLE']],
  ['memory-limit-exceeded', ['MLE']],
  ['runtime-error', ['RE']],
  ['time-limit-exceeded-or-accepted', ['AC', 'TLE']],
  ['time-limit-exceeded-or-memory-limit-exceeded', ['AC', 'TLE', 'MLE']],
]);

export interface Solutions {
  files: Tree;
  settings: NonNullable<ProblemToml['solutions']>;
  /** The correct solutions, the main one first. */
  solvers: string[];
  notes: string[];
}

function verdictsOf(tag: string): PolygonVerdict[] {
  return VERDICTS_OF.get(tag) ?? [...ANY_VERDICT];
}

/** The failures of which one must occur. With `scoresInPart`, a rejected solution may fail no case. */
function failuresOf(tag: string, scoresInPart: boolean): PolygonVerdict[] | undefined {
  if (tag === 'time-limit-exceeded-or-memory-limit-exceeded') return ['TLE', 'MLE'];
  return tag === 'rejected' && !scoresInPart ? ['WA', 'TLE', 'RE'] : undefined;
}

export async function readSolutions(
  tree: Tree,
  solutions: TaggedSolution[],
  { groupNames, scoresInPart }: { groupNames: string[]; scoresInPart: boolean },
  programs: PolygonPrograms,
): Promise<Solutions> {
  const result: Solutions = { files: new Map(), settings: {}, solvers: [], notes: [] };
  let main: string | undefined;
  for (const solution of solutions) {
    const { tag, groupTags } = solution;
    const file = tree.get(solution.path);
    const obstacle = tag === 'do-not-run' ? 'it is tagged "do not run"' : await programs.obstacleTo(solution);
    const name = obstacle === undefined ? path.basename(programs.use(solution)) : undefined;
    if (name === undefined || !file || result.files.has(name)) {
      result.notes.push(
        `the solution ${solution.path} is left out: ${obstacle ?? 'another has the same name'}`,
      );
      continue;
    }
    result.files.set(name, file);
    if (tag === 'main') main = name;
    if (tag === 'accepted') result.solvers.push(name);

    const inGroups = groupTags.flatMap((own) => verdictsOf(own.tag)).filter((verdict) => verdict !== 'AC');
    const expect = [...new Set([...verdictsOf(tag), ...inGroups])];
    const declared = groupTags.filter(({ group }) => groupNames.includes(group));
    const groups = Object.fromEntries(declared.map((own) => [own.group, verdictsOf(own.tag)]));
    const required = failuresOf(tag, scoresInPart);
    if (expect.join() !== 'AC')
      result.settings[name] = {
        expect,
        verdicts: required && [{ required }],
        groups: declared.length > 0 ? groups : undefined,
      };
  }
  if (main !== undefined) result.solvers.unshift(main);
  return result;
}
