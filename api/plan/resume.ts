// A run is resumed from what the history holds of it, so later edits to its source or config cannot mix in.
import { resolve } from 'node:path';
import type { Bytes } from '../../common/bytes.ts';
import { uniqueBy } from '../../common/collections.ts';
import { flagName, optionError } from '../../common/errors/user-error.ts';
import { canonicalJson } from '../../common/text/canonical-json.ts';
import { printable } from '../../common/text/printable.ts';
import { hashBytes } from '../../model/content.ts';
import { caseKey } from '../../model/identity.ts';
import type { PlanRequest } from '../../model/options/stored.ts';
import { filesOfTool, toolsOf } from '../../model/problem/tool-spec.ts';
import type { Purpose, RunHeader } from '../../model/runs/records.ts';
import type { History } from '../../runner/history/history.ts';
import { findRuns, readPlan, readRequest } from '../../runner/history/read-runs.ts';
import { readResults } from '../../runner/history/results/read.ts';
import { loadVersion } from '../../runner/history/versions.ts';
import { isWithin, readFile } from '../../runner/system/files.ts';
import type { LoadedCase } from '../../runner/workspace/cases/case.ts';
import { scanCaseFolder, toCaseRef } from '../../runner/workspace/cases/folder.ts';
import { validatorsFor } from '../../runner/workspace/cases/patterns.ts';
import { mapCases } from '../../runner/workspace/cases/planner.ts';
import { caseSourceOf, type Entry } from '../../runner/workspace/solutions/entry.ts';
import type { Scope } from '../scope/scope.ts';

type ResumedEntry = Entry & { resumes: RunHeader };

/** A module, and a command's files, are used where they lie and not from the history. */
function checkToolsInPlace({ id, setup: { rules } }: RunHeader): void {
  for (const holder of rules.scorer.kind === 'module' ? [rules.scorer] : toolsOf(rules.scorer)) {
    const changed = filesOfTool(holder).find(
      (file) => hashBytes(readFile(resolve(holder.home, file.path))) !== file.hash,
    );
    if (changed)
      throw optionError(
        'resume',
        `the scorer's ${changed.path} has changed since run ${id}`,
        'Leave out --resume to start afresh.',
      );
  }
}

/** A result says nothing of a case whose files have changed since. */
export async function checkCasesInPlace(scope: Scope, entries: ResumedEntry[]): Promise<void> {
  const keys = new Map<string, string>();
  for (const entry of entries) {
    const results = readResults(scope.history, entry.resumes.id).filter(({ origin }) => origin === 'file');
    const source = caseSourceOf(scope.workspace.root, entry);
    const names = new Set(
      results.map((result) => result.case).filter((name) => !keys.has(source.casesFolder + name)),
    );
    // The cases are listed anew, since an answer may have been added.
    const listed =
      names.size === 0
        ? []
        : scanCaseFolder(source.casesFolder, () => {}).filter(({ name }) => names.has(name));
    const planned = entry.plan.cases.filter(({ name }) => names.has(name));
    const cases = uniqueBy(
      [...listed.map((paired) => toCaseRef(source.casesFolder, paired)), ...planned],
      ({ name }) => name,
    );
    const keyOf = ({ name, input, answer }: LoadedCase): void => {
      keys.set(
        source.casesFolder + name,
        caseKey({ case: name, input: input.hash, answer: answer?.hash ?? null }),
      );
    };
    await mapCases(cases, source, scope, keyOf);
    const changed = results.find(
      (result) => ![undefined, caseKey(result)].includes(keys.get(source.casesFolder + result.case)),
    );
    if (changed)
      throw optionError(
        'resume',
        `the case ${printable(changed.case)} has changed since run ${entry.resumes.id} judged it`,
        'Leave out --resume to start afresh.',
      );
  }
}

/** The run with its absolute paths moved to where the workspace lies now. */
function relocated(run: RunHeader, root: string): RunHeader {
  const { rules, casesFolder } = run.setup;
  const [home] = [rules.scorer, ...toolsOf(rules.scorer), rules.generator, rules.validator].flatMap((part) =>
    part && 'home' in part ? part.home : [],
  );
  // A run that did not record its root shows it by where its problem lay.
  const ending = [`/${casesFolder}`, `/cases/${rules.name}`].find((folder) => home?.endsWith(folder));
  const before = run.setup.root ?? (ending && home?.slice(0, -ending.length));
  if (!before || before === root) return run;
  const move = (_key: string, value: unknown): unknown =>
    typeof value === 'string'
      ? value.replace(/^(-[A-Za-z]+)?(\/.*)$/s, (word, flag = '', file: string) =>
          isWithin(before, file) ? flag + root + file.slice(before.length) : word,
        )
      : value;
  return { ...run, setup: JSON.parse(JSON.stringify(run.setup), move) };
}

function entryOf(history: History, run: RunHeader): ResumedEntry {
  const { scorer, generator } = run.setup.rules;
  const tools = [...toolsOf(scorer), generator, ...validatorsFor(run.setup.rules)];
  const builds = [run.setup.build, ...tools.map((tool) => tool?.build)];
  const files = builds.flatMap((build) => build?.files ?? []);
  checkToolsInPlace(run);
  const named = tools.flatMap((tool) => (tool ? filesOfTool(tool) : []));
  const stored = named.flatMap(({ hash }) => {
    const bytes = history.blobs.find(hash);
    return bytes ? [[hash, bytes] as const] : [];
  });
  return {
    solution: run.solution,
    path: run.path,
    revision: run.revision,
    required: true,
    version: loadVersion(history, run.version),
    params: run.params,
    setup: run.setup,
    contents: new Map<string, Bytes>([
      ...files.map(({ hash }) => [hash, history.blobs.get(hash)] as const),
      ...stored,
    ]),
    toolSources: [],
    plan: readPlan(history, run.id),
    resumes: run,
  };
}

export function storedEntry(
  { history, workspace }: Pick<Scope, 'history' | 'workspace'>,
  run: RunHeader,
): ResumedEntry {
  return entryOf(history, relocated(run, workspace.root));
}

/** `--resume` may be added to the same command line, but cannot change it. */
export function checkSameRequest<Request extends object>(
  given: Request,
  stored: Request,
  run: RunHeader,
): void {
  for (const key of Object.keys(given) as (keyof Request & string)[]) {
    const value = given[key];
    if (value === undefined || canonicalJson(value) === canonicalJson(stored[key])) continue;
    const flag = flagName(key);
    const before = stored[key] === undefined ? `no ${flag}` : `${flag} ${JSON.stringify(stored[key])}`;
    throw optionError(
      'resume',
      `run ${run.id} was started with ${before}`,
      `Leave out ${flag} to resume it, or --resume to start afresh.`,
    );
  }
}

/** The runs of the latest unfinished command. With `paths`, only those solutions' runs. */
export function planResume(
  { history, workspace }: Scope,
  purpose: Purpose,
  paths: string[],
  request: PlanRequest,
): ResumedEntry[] {
  const isWanted = ({ path }: RunHeader): boolean => paths.length === 0 || paths.includes(path);
  const latest = findRuns(history, { status: 'incomplete', purposes: [purpose] }).find(isWanted);
  if (!latest) {
    const [other] = findRuns(history, {
      status: 'incomplete',
      purposes: [purpose === 'run' ? 'tune' : 'run'],
      limit: 1,
    });
    throw optionError(
      'resume',
      `there is no incomplete ${purpose}${paths.length > 0 ? ` of ${paths.join(', ')}` : ''}`,
      other && `Did you mean: arbiter ${other.purpose} --resume`,
    );
  }
  checkSameRequest(request, readRequest(history, latest.batch), latest);
  const runs = findRuns(history, { batch: latest.batch, withTrials: true }).filter(isWanted).toReversed();
  return runs.map((run) => storedEntry({ history, workspace }, run));
}
