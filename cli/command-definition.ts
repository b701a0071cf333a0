import type { Option } from 'commander';
import type { ExitCode } from './exit-code.ts';
import type { FlagName } from './flags.ts';

export interface CommandDefinition {
  /** The name and its arguments, as in `show [case]`. */
  usage: string;
  summary: string;
  own: Option[];
  shared: FlagName[];
  examples: string[];
  /** The module's `main` is given the arguments in order, then the options, then the command. */
  load(): Promise<{ main(...args: never[]): ExitCode | Promise<ExitCode> }>;
}
