import { Option } from 'commander';
import type { Core } from '../api/session/core.ts';
import type { ExitCode } from './exit-code.ts';
import type { FlagName } from './flags.ts';

export interface CommandDefinition {
  /** The name and its arguments, as in `show [case]`. */
  usage: string;
  summary: string;
  own: Option[];
  shared: FlagName[];
  examples: string[];
  /** The module's `main` is given the API, the arguments in order, the options, and then the command. */
  load(): Promise<{ main: (arbiter: Core, ...args: never[]) => ExitCode | Promise<ExitCode> }>;
}

/** A command's parsed flags: the API's options, and those that only decide how the result is shown. */
export type Flags<Options> = Options & OutputFlags;

export interface OutputFlags {
  json?: boolean;
  events?: boolean;
}
