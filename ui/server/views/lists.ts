// The answers that need no results, and so come at once however large the history is.
import * as path from 'node:path';
import { Session } from '../../../api/index.ts';
import { printable } from '../../../common/text/printable.ts';
import { versionId } from '../../../common/text/version-id.ts';
import { contenderKey } from '../../../model/identity.ts';
import { formatDate } from '../../../reports/text/format.ts';
import { labeller } from '../../../reports/text/labels.ts';
import { describeConditions } from '../../../reports/text/run-facts.ts';
import { type CommandEntry, OPERATIONS, type VersionsView, type WorkspaceView } from '../../protocol.ts';
import { fieldsOf } from '../start.ts';

export async function workspaceView(session: Session): Promise<WorkspaceView> {
  return {
    name: path.basename(await session.ask('workspaceRoot')),
    fields: Object.fromEntries(OPERATIONS.map((operation) => [operation, fieldsOf(operation)])),
    problems: await session.ask('ownProblems'),
    solutions: await session.ask('ownSolutions'),
  };
}

export async function versionsView(session: Session, name: string): Promise<VersionsView> {
  const problem = await session.ask('versionsOfProblem', name);
  if (!problem) return { conditions: [], features: [], versions: [] };
  const { versions, features } = problem;
  const latestRuns = versions.map(([latest]) => latest);
  const labelOf = labeller(latestRuns);
  return {
    conditions: describeConditions(problem.rules, latestRuns),
    features,
    versions: versions.map((runs) => {
      const [latest] = runs;
      const noted = runs.find(({ note }) => note !== null) ?? latest;
      const [first, id] = [runs.at(-1) ?? latest, versionId(latest.version)];
      return {
        key: contenderKey(latest),
        runs: runs.map((run) => run.id),
        path: latest.path,
        solution: printable(latest.solution),
        id,
        revision: Object.keys(latest.params).length > 0 ? `run${first.id}` : id,
        params: labelOf({ ...latest, solution: '', revision: null }).trim(),
        tags: latest.tags,
        note: noted.note ?? '',
        noteRun: noted.id,
        date: formatDate(first.startedAt),
      };
    }),
  };
}

export async function commandsView(
  session: Session,
  problem: string,
  limit: number,
): Promise<CommandEntry[]> {
  return (await session.ask('latestCommands', problem, limit)).map((counted) => {
    const runs = counted.map(({ run }) => run);
    const labelOf = labeller(runs);
    return {
      purpose: runs[0]?.purpose ?? 'run',
      date: formatDate(runs[0]?.startedAt ?? 0),
      note: printable(runs.find(({ note }) => note !== null)?.note ?? ''),
      isComplete: runs.every(({ status }) => status === 'complete'),
      runs: counted.map(({ run, verdicts }) => ({
        run: run.id,
        label: labelOf({ ...run, revision: null }),
        id: versionId(run.version),
        verdicts,
      })),
    };
  });
}
