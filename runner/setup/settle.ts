// Joins what a source says with what the user says, and notes whatever neither does.
import * as path from 'node:path';
import { UserError } from '../../common/user-error.ts';
import type { Draft, Objective } from './draft.ts';
import { toProblemName } from './names.ts';

const SAYS_NOTHING = /^(tools|tester|tests?|test-?cases|cases|data|samples?|in|problem)$/;

export interface ImportChoices {
  problem?: string | undefined;
  objective?: Objective | undefined;
  timeLimit?: string | undefined;
  memoryLimit?: string | undefined;
}

export function chooseName(draft: Draft, source: string, root: string, { problem }: ImportChoices): string {
  const own = toProblemName(draft.name ?? path.basename(source).replace(/\.(zip|kpp|jar)$/i, ''));
  return problem ?? (SAYS_NOTHING.test(own) ? toProblemName(path.basename(root)) : own);
}

function chooseObjective({ isScored, config, origin }: Draft, chosen?: Objective): Objective | undefined {
  if (chosen && !isScored) throw new UserError(`--objective: ${origin} gives no scores to rank by`);
  if (chosen && config.objective && chosen !== config.objective)
    throw new UserError(`--objective ${chosen}: ${origin} says "${config.objective}"`);
  if (chosen || config.objective || !isScored) return chosen ?? config.objective;
  throw new UserError(
    'it does not say whether a higher or a lower score is better',
    'Add --objective max or --objective min, as the statement says.',
  );
}

export function settle(draft: Draft, choices: ImportChoices): Draft {
  const { objective: _stated, time_limit: statedTime, memory_limit: statedMemory, ...rest } = draft.config;
  const [time, memory] = [choices.timeLimit ?? statedTime, choices.memoryLimit ?? statedMemory];
  const timing = time === undefined ? draft.timing : undefined;
  const [usualTime, usualMemory] = [draft.usualTimeLimit ?? '2s', '1024MiB'];
  const assumed = [
    ...(time === undefined && !timing ? [`time_limit = "${usualTime}"`] : []),
    ...(memory === undefined ? [`memory_limit = "${usualMemory}"`] : []),
  ];
  const config = {
    objective: chooseObjective(draft, choices.objective),
    time_limit: time ?? usualTime,
    memory_limit: memory ?? usualMemory,
    ...rest,
  };
  const notes = assumed.length > 0 ? [`assumed, so check against the statement: ${assumed.join(', ')}`] : [];
  return { ...draft, config, timing, notes: [...notes, ...draft.notes] };
}
