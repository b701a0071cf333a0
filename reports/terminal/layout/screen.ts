import type { Archive } from '../../text/stored-text.ts';

export interface Screen extends Archive {
  width: number;
  /** Whether to show only failures and the conclusion. */
  isQuiet?: boolean | undefined;
}
