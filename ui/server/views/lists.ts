// The answers that need no results, and so come at once however large the history is.
import * as path from 'node:path';
import { type ListedVersion, Session } from '../../../api/index.ts';
import { flagName } from '../../../common/errors/user-error.ts';
import { printable } from '../../../common/text/printable.ts';
import { versionId } from '../../../common/text/version-id.ts';
import { contenderKey } from '../../../model/identity.ts';
import { type Options, pickOptions, without } from '../../../model/options/option.ts';
import { PLAN_OPTIONS } from '../../../model/options/stored.ts';
import { paramSettings } from '../../../model/runs/params.ts';
import type { RunHeader, StoredRequest } from '../../../model/runs/records.ts';
import { formatDate } from '../../../reports/text/format.ts';
import { labeller } from '../../../reports/text/labels.ts';
import { describeConditions, printableFacts } from '../../../reports/text/run-facts.ts';
import {
  type CommandEntry,
  OPERATIONS,
  type RunEntry,
  type VersionsView,
  type WorkspaceView,
} from '../../protocol.ts';
import { fieldsOf } from '../start.ts';

const LISTED_OPTIONS: Options = without(PLAN_OPTIONS, 'problem', 'cases');

export async function workspaceView(session: Session): Promise<WorkspaceView> {
  const { root, ...own } = await session.ask('ownWorkspace');
  const fields = Object.fromEntries(OPERATIONS.map((operation) => [operation, fieldsOf(operation)]));
  return { name: path.basename(root), fields, ...own };
}

function howItRan({ forgotten, purpose, setup }: RunHeader): string {
  if (forgotten) return 'forgotten';
  if (purpose === 'input') return 'run on one input';
  return setup.flags.debug || setup.flags.sanitize ? 'run as a debug build' : `run by ${purpose}`;
}

function whyUnranked({ runs, counts, isOutdated }: ListedVersion): string {
  if (isOutdated) return 'judged by an earlier scorer';
  if (!counts) return [...new Set(runs.map(howItRan))].join(', ');
  return runs.every(({ compiled, status }) => !compiled && status === 'complete') ? 'does not compile' : '';
}

function runEntry({ id, purpose, startedAt, note, revision, forgotten }: RunHeader): RunEntry {
  return {
    run: id,
    purpose,
    date: formatDate(startedAt),
    note: note ?? '',
    isOfFile: revision === null,
    isForgotten: forgotten,
  };
}

function notesOf(runs: RunEntry[]): string {
  const own = runs.some(({ isOfFile }) => isOfFile) ? runs.filter(({ isOfFile }) => isOfFile) : runs;
  return [...new Set(own.toReversed().flatMap(({ note }) => note || []))].join(' · ');
}

export async function versionsView(session: Session, name: string): Promise<VersionsView> {
  const problem = await session.ask('versionsOfProblem', name);
  if (!problem) return { conditions: [], features: [], versions: [] };
  const { versions, features } = problem;
  const counted = versions.flatMap(({ run, counts }) => (counts ? run : []));
  const labelOf = labeller(counted);
  const paramsOf = ({ run }: ListedVersion): string =>
    labelOf({ ...run, solution: '', revision: null }).trim();
  const plainOnDisk = new Map(
    versions.filter((own) => own.isOnDisk && paramsOf(own) === '').map((own) => [own.run.path, own]),
  );
  return {
    conditions: describeConditions(problem.rules, counted),
    features,
    versions: versions.map((version) => {
      const { run, counts } = version;
      const first = version.runs.findLast((own) => own.version === run.version) ?? run;
      const id = versionId(run.version);
      const runs = version.runs.map(runEntry);
      return {
        key: contenderKey(run),
        run: first.id,
        runs,
        path: run.path,
        solution: printable(run.solution),
        id,
        revision: Object.keys(run.params).length > 0 ? `run${first.id}` : id,
        params: paramsOf(version),
        tags: run.tags,
        note: notesOf(runs),
        date: formatDate(first.startedAt),
        // A text that ran both with parameters and without is on disk without them.
        isOnDisk: version.isOnDisk && (plainOnDisk.get(run.path) ?? version) === version,
        whyUnranked: whyUnranked(version),
        counts,
      };
    }),
  };
}

function settingsOf(request: StoredRequest): string[] {
  return Object.entries(pickOptions(LISTED_OPTIONS, request)).flatMap(([name, value]) => {
    const label = LISTED_OPTIONS[name]?.field?.label.toLowerCase() ?? flagName(name).slice(2);
    return value === false ? [] : printable(value === true ? label : `${label} ${[value].flat().join(' ')}`);
  });
}

export async function commandsView(
  session: Session,
  problem: string,
  limit: number,
): Promise<CommandEntry[]> {
  return (await session.ask('latestCommands', problem, limit)).map(({ request, runs: counted }) => {
    const runs = counted.map(({ run }) => run);
    return {
      purpose: runs[0]?.purpose ?? 'run',
      date: formatDate(runs[0]?.startedAt ?? 0),
      note: printable(runs.find(({ note }) => note !== null)?.note ?? ''),
      isComplete: runs.every(({ status }) => status === 'complete'),
      // A run's own parameters are listed with it, but the ranges that a tuning searched are not among them.
      settings: settingsOf(runs[0]?.purpose === 'tune' ? request : { ...request, param: undefined }),
      runs: counted.map(({ run, verdicts }) => ({
        run: run.id,
        solution: printable(run.solution),
        id: versionId(run.version),
        params: printableFacts([
          ...paramSettings(run.params),
          run.setup.build.sanitize && '(sanitized)',
        ]).join(' '),
        isForgotten: run.forgotten,
        verdicts,
      })),
    };
  });
}
