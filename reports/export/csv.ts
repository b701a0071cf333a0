// One row for each result, as RFC 4180 has it.
import { printable } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import type { RunHeader } from '../../model/runs/records.ts';
import { groupRows } from '../text/points.ts';
import { type Report, subjectsOf } from '../view/report.ts';

type Value = string | number | null | undefined;

// prettier-ignore
const COLUMNS = [
  'problem', 'solution', 'version', 'params', 'run', 'case', 'seed', 'repeat', 'verdict', 'score', 'relative',
  'cpu_ms', 'wall_ms', 'memory_kib', 'message',
];
const GROUPS = ['features', 'metrics', 'data'] as const;

/** A spreadsheet runs text that starts like a formula, unless an apostrophe comes first. */
function field(value: Value): string {
  if (typeof value !== 'string') return String(value ?? '');
  // Where the list separator is a semicolon, what follows one starts a cell too.
  const text = printable(value).replace(/(^|;)(?=[\s"]*[=+\-@＝＋－＠])/g, "$1'");
  return /[",;]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function groupsOf({ setup }: RunHeader, name: string): string {
  const own = setup.rules.groups?.filter(({ cases }) => cases.includes(name)) ?? [];
  return own.map((group) => group.name).join(' ');
}

export function renderCsv({ problems }: Report): string {
  const contenders = problems.flatMap(subjectsOf);
  const results = contenders.flatMap(({ run }) => run.results);
  const extras = GROUPS.flatMap((group) =>
    [...new Set(results.flatMap((result) => Object.keys(result[group])))].map((name) => ({ group, name })),
  );
  const isQueued = results.some(({ worker }) => worker);
  const groups = groupRows(contenders.map(({ points }) => points));
  const ifGroups = (...values: Value[]): Value[] => (groups.length > 0 ? values : []);
  const rows = contenders.flatMap(({ run, cases, points }, index) =>
    run.results.map((result): Value[] => [
      run.problem,
      run.solution,
      versionId(run.version),
      Object.entries(run.params)
        .map((setting) => setting.join('='))
        .join(' '),
      run.id,
      result.case,
      result.seed,
      result.repeat,
      result.verdict,
      result.score,
      cases.get(result.case)?.relative,
      result.cpuMs,
      result.wallMs,
      result.memoryKiB,
      result.message || result.warning,
      ...(isQueued ? [result.worker?.worker] : []),
      ...ifGroups(groupsOf(run, result.case), points?.earned),
      ...groups.map(({ cells }) => cells[index]?.earned),
      ...extras.map(({ group, name }) => (Object.hasOwn(result[group], name) ? result[group][name] : null)),
    ]),
  );
  const header = [
    ...COLUMNS,
    ...(isQueued ? ['worker'] : []),
    ...ifGroups('groups', 'points'),
    ...groups.map(({ name }) => `points.${name}`),
    ...extras.map(({ group, name }) => `${group}.${name}`),
  ];
  return [header, ...rows].map((row) => `${row.map(field).join(',')}\r\n`).join('');
}
