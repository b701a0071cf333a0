import { mapLimited } from '../../common/async/map-limited.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { conditionsId } from '../../model/identity.ts';
import type { RunSetup, Skipped } from '../../model/runs/records.ts';
import type { BuiltEntry } from '../history/write-runs.ts';
import { withoutOverrides } from '../workspace/cases/patterns.ts';
import type { Entry } from '../workspace/solutions/entry.ts';
import { variablesOfRun } from '../workspace/solutions/inherited-variables.ts';
import { programOfEntry } from '../workspace/solutions/marks/build.ts';
import type { BatchOptions } from './batch-options.ts';

async function buildEntry(entry: Entry, options: BatchOptions, skipped: Skipped[]): Promise<BuiltEntry[]> {
  const { workspace, executor, emit, signal } = options;
  const { rules } = entry.setup;
  const { params, withheld } = variablesOfRun(entry, workspace, !executor.isRemote);
  const program = programOfEntry(entry, params);
  const { build, contents } = program;
  emit({ type: 'building', entry });
  const result = await executor.build(build, withoutOverrides(rules.scorer), contents, signal);
  if (result.status !== 'unavailable')
    for (const { scorer } of rules.scorer.overrides ?? [])
      await executor.build(build, scorer, contents, signal);
  if (result.status === 'unavailable' && entry.required) {
    throw new UserError('build', `cannot build ${entry.solution}: ${result.reason}`, result.hint);
  }
  emit({ type: 'built', entry, result });
  if (result.status === 'unavailable') {
    emit({ type: 'warning', message: `skipped ${entry.solution}: ${result.reason}. ${result.hint}` });
    skipped.push({ problem: rules.name, solution: entry.solution, reason: result.reason, hint: result.hint });
    return [];
  }
  if (executor.isRemote && !entry.setup.recordsVariables)
    for (const name of withheld)
      emit({
        type: 'warning',
        message: `${name} may be a secret, so workers do not get it. If it matters, use --param ${name}=…`,
      });
  const conditions = conditionsId({
    build: result.id,
    params,
    setup: entry.setup,
    executor: executor.conditions,
  });
  const setup: RunSetup = {
    ...entry.setup,
    root: workspace.root,
    jobs: executor.slots,
    recordsVariables: true,
    written: program.written,
  };
  return [
    {
      ...entry,
      params,
      withheld,
      program,
      isBuilt: result.status === 'built',
      setup,
      conditions,
      toolchain: result.toolchain,
      buildLog: result.log,
    },
  ];
}

/** Builds the entries, and adds those that lack their toolchain to `skipped`. Returns none if interrupted. */
export async function buildEntries(
  entries: Entry[],
  options: BatchOptions,
  skipped: Skipped[],
): Promise<BuiltEntry[]> {
  try {
    const built = (
      await mapLimited(entries, options.executor.slots, (entry) => buildEntry(entry, options, skipped))
    ).flat();
    if (built.length === 0 && entries.length > 0)
      throw new UserError('build', 'nothing ran: every solution was skipped');
    return built;
  } catch (error) {
    if (options.signal.aborted) return [];
    throw error;
  }
}
