// The answers that need no results, and so come at once however large the history is.
import * as path from 'node:path';
import {
  featuresIn,
  historyOfProblem,
  latestCommands,
  sourceOf,
  versionsIn,
} from '../../../api/queries/dashboard/versions.ts';
import { ownProblems, ownSolutions } from '../../../api/queries/dashboard/workspace.ts';
import type { Scope } from '../../../api/session/scope.ts';
import { cleanText } from '../../../common/text/clean-text.ts';
import { printable, printableLines } from '../../../common/text/printable.ts';
import { versionId } from '../../../common/text/version-id.ts';
import { contenderKey } from '../../../model/identity.ts';
import { formatDate } from '../../../reports/text/format.ts';
import { labeller } from '../../../reports/text/labels.ts';
import { describeConditions } from '../../../reports/text/run-facts.ts';
import type { CommandEntry, SourceView, VersionsView, WorkspaceView } from '../../protocol.ts';

export function workspaceView(scope: Scope): WorkspaceView {
  return {
    name: path.basename(scope.workspace.root),
    problems: ownProblems(scope),
    solutions: ownSolutions(scope),
  };
}

export function versionsView(scope: Scope, name: string): VersionsView {
  const problem = historyOfProblem(scope, name);
  if (!problem) return { conditions: [], features: [], versions: [] };
  const versions = versionsIn(problem);
  const latestRuns = versions.map(([latest]) => latest);
  const labelOf = labeller(latestRuns);
  return {
    conditions: describeConditions(problem.rules, latestRuns),
    features: featuresIn(scope, problem),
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

export function commandsView(scope: Scope, problem: string, limit: number): CommandEntry[] {
  return latestCommands(scope, problem, limit).map((counted) => {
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

export function sourceView(scope: Scope, run: number): SourceView {
  const { source, includes } = sourceOf(scope, run);
  return {
    files: [['', source] as const, ...includes].map(([name, { bytes }]) => ({
      name: printable(name),
      text: printableLines(cleanText(bytes)),
    })),
  };
}
