import { UserError } from '../../common/errors/user-error.ts';
import { type Given, readOptions, type Values } from '../../model/options/option.ts';
import { HISTORY_OPERATIONS } from './history.ts';
import { JUDGING_OPERATIONS } from './judging.ts';
import { WORKSPACE_OPERATIONS } from './workspace.ts';

/** Each operation's options. */
export const OPTIONS = { ...JUDGING_OPERATIONS, ...HISTORY_OPERATIONS, ...WORKSPACE_OPERATIONS };

export type OperationName = keyof typeof OPTIONS;

/** What a caller gives an operation: its flags, in camel case. */
export type OptionsOf<N extends OperationName> = Given<(typeof OPTIONS)[N]>;

/** What the operation gets. A `solution` is also in `solutions`. */
export type Checked<N extends OperationName> = Values<(typeof OPTIONS)[N]> & { solutions: string[] };

export function checkOptions<N extends OperationName>(name: N, given: object | undefined): Checked<N> {
  const values = readOptions(name, OPTIONS[name], given);
  const { solution = [], solutions = [] } = values as { solution?: string; solutions?: string[] };
  return { ...values, solutions: [solution, solutions].flat() };
}

export function onlySolution({ solutions: [name, another] }: { solutions: string[] }): string {
  if (name !== undefined && another === undefined) return name;
  throw new UserError(
    'invalid-option',
    'name exactly one solution',
    undefined,
    name === undefined ? 'solution' : 'solutions',
  );
}
