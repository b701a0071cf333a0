// Sets this machine's time scale for a site, from one program's time here and there.
import path from 'node:path';
import { median } from '../../analysis/statistics/numbers.ts';
import { sum, uniqueBy } from '../../common/collections.ts';
import { attempt, forOption, optionError, UserError } from '../../common/errors/user-error.ts';
import { parseDecimal } from '../../common/text/decimal.ts';
import { quote } from '../../common/text/printable.ts';
import { formatDuration } from '../../common/text/units.ts';
import { factor } from '../../model/options/value-types.ts';
import { type JudgeRules, SITES } from '../../model/problem/sites.ts';
import type { CalibrateDocument } from '../../reports/json/types/documents.ts';
import { withJudgeDefaults } from '../../runner/programs/languages/flags/judge.ts';
import { textOf } from '../../runner/programs/library/sources.ts';
import { describeTool } from '../../runner/programs/tools/describe.ts';
import { exitFault } from '../../runner/programs/tools/toolbox.ts';
import { packageRoot, readFile } from '../../runner/system/files.ts';
import { loadNamedProblem, problemNames } from '../../runner/workspace/problems.ts';
import { saveTimeScale } from '../../runner/workspace/time-scales.ts';
import { outputSuffix } from '../../scorer/replies/reply.ts';
import type { Checked } from '../options/index.ts';
import { Scope } from '../scope/scope.ts';

const PROGRAMS = { cpp: 'main.cpp', python: 'main.py', rust: 'main.rs', java: 'Main.java' };
/** The kinds of work, in the order in which the programs print their times. */
const KINDS = ['branches', 'reals', 'memory', 'containers'];
const RUNS_HERE = 3;

function readTimes(text: string): number[] {
  const times = text
    .trim()
    .split(/\s*,\s*/)
    .map((word) => parseDecimal(word) ?? 0);
  // No kind of work takes a millisecond, so `1,250` is no list.
  if ([1, KINDS.length].includes(times.length) && times.every((time) => time >= 1)) return times;
  throw new UserError(
    'invalid-value',
    `expected milliseconds, or the ${KINDS.length} numbers that the program prints, got ${quote(text)}`,
  );
}

/** The site that is named, or else the one that the problem or all of the workspace's problems have. */
function judgeOf({ workspace }: Scope, { site, problem }: Checked<'calibrate'>): JudgeRules {
  if (site !== undefined) return SITES[site];
  const names = problem === undefined ? problemNames(workspace) : [problem];
  const judges = uniqueBy(
    names.map((name) => loadNamedProblem(workspace, name).judge),
    ({ name }) => name,
  );
  if (judges.length <= 1) return judges[0] ?? {};
  const sites = judges.map(({ name = 'no site' }) => name);
  throw new UserError(
    'invalid-value',
    `the problems here have several judges: ${sites.join(', ')}`,
    'Name a problem, or a site with --site.',
  );
}

/** The median time of each kind of work, with the judge's compiler flags. */
async function timesHere(scope: Scope, source: string, judge: JudgeRules): Promise<number[]> {
  const languages = scope.workspace.languages.map((language) => withJudgeDefaults(language, judge));
  const home = { folder: path.dirname(source), languages, contents: new Map<string, Buffer>(), sources: [] };
  const tool = describeTool(
    { source },
    { name: 'calibration', standardArguments: [], placeholders: [] },
    home,
  );
  const runs: number[][] = [];
  while (runs.length < RUNS_HERE) {
    const exit = await scope.toolbox.run(tool, {}, home.contents, scope.signal);
    const fault = exitFault(exit, tool);
    if (fault !== undefined) throw new UserError('system', `the calibration ${fault}${outputSuffix(exit)}`);
    runs.push(readTimes(textOf(exit.stdout)));
  }
  return KINDS.map((_, kind) => median(runs.map((times) => times[kind] ?? 0)));
}

function rounded(scale: number): number {
  return Number(scale.toPrecision(3));
}

export async function perform(scope: Scope, options: Checked<'calibrate'>): Promise<CalibrateDocument> {
  const { language, judgeMs, timeScale } = options;
  const source = path.join(packageRoot(), 'templates/calibrate', PROGRAMS[language]);
  const program = textOf(readFile(source));
  if ((judgeMs ?? timeScale) === undefined) return { schema: 1, language, program, set: null };

  const there = judgeMs === undefined ? [] : forOption('judgeMs', () => readTimes(judgeMs));
  const judge = judgeOf(scope, options);
  const here = timeScale === undefined ? await timesHere(scope, source, judge) : [];
  const scale = timeScale ?? rounded(sum(here) / sum(there));
  if (attempt(() => factor.read(scale)) instanceof UserError)
    throw optionError(
      'judgeMs',
      `the program takes ${formatDuration(sum(here))} here, so that would be a scale of ${scale}`,
      'Give the time in milliseconds.',
    );
  saveTimeScale(scope.workspace, judge, scale);
  const kinds =
    there.length > 1
      ? KINDS.map((name, at) => ({ name, scale: rounded((here[at] ?? 0) / (there[at] ?? 1)) }))
      : [];
  const set = {
    site: judge.name ?? null,
    scale,
    hereMs: sum(here) || null,
    judgeMs: sum(there) || null,
    kinds,
  };
  return { schema: 1, language, program, set };
}
