import type { Archive } from '../../text/stored-text.ts';

export interface Screen extends Archive {
  width: number;
}
