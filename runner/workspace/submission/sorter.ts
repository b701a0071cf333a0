import type { Sources } from '../../programs/library/sources.ts';
import type { Solution } from '../solutions/entry.ts';

export interface ForJudge {
  /** Its version holds all that is to be bundled, and its language says what is left to the judge. */
  solution: Solution;
  /** Libraries that it names, that the judge lacks, and that are not bundled. It may never need them. */
  lacking: string[];
  /** Where the libraries that the judge has are installed on this machine. */
  installed: string[];
}

/** What differs by language. `sources` can read the stored version, and the folders that the judge turns out to lack. */
export type Sorter = (sources: Sources) => Omit<ForJudge, 'solution'> & { sources: Sources };
