// Joins a source's settings with the user's options, and notes what had to be assumed.
import * as path from 'node:path';
import { optionError, UserError } from '../common/errors/user-error.ts';
import type { Direction } from '../model/problem/rules.ts';
import { isWithin } from '../runner/system/files.ts';
import { SAMPLE_FOLDER } from '../runner/workspace/cases/samples/index.ts';
import type { Draft } from './draft.ts';
import { toProblemName } from './names.ts';

const GENERIC_NAME =
  /^(tools|tester|tests?|test-?cases|cases|data|samples?|in|inputs?|input[_-]data|problem)$/;

export interface ImportChoices {
  problem?: string | undefined;
  objective?: Direction | undefined;
  /** For bare inputs: the scorer's absolute path. */
  scorer?: string | undefined;
  timeLimit?: string | undefined;
  memoryLimit?: string | undefined;
}

export function chooseName(draft: Draft, source: string, root: string, { problem }: ImportChoices): string {
  const own = toProblemName(draft.name ?? path.basename(source).replace(/\.(zip|kpp|jar)$/i, ''));
  // oj keeps the samples of problem a in a/test.
  const isSamples =
    SAMPLE_FOLDER.test(path.basename(source)) &&
    draft.name === undefined &&
    isWithin(root, source) &&
    source !== root;
  const around = isSamples ? path.dirname(source) : root;
  return problem ?? (GENERIC_NAME.test(own) ? toProblemName(path.basename(around)) : own);
}

function chooseObjective({ isScored, config, origin }: Draft, chosen?: Direction): Direction | undefined {
  if (chosen && !isScored)
    throw optionError(
      'objective',
      `${origin} gives no scores to rank by`,
      'For bare inputs, add --scorer FILE.',
    );
  if (chosen && config.objective && chosen !== config.objective)
    throw optionError('objective', `${origin} says "${config.objective}"`);
  if (chosen || config.objective || !isScored) return chosen ?? config.objective;
  throw new UserError(
    'import',
    'it does not say whether a higher or a lower score is better',
    'Add --objective max or --objective min, as the statement says.',
  );
}

export function applyChoices(draft: Draft, choices: ImportChoices): Draft {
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
