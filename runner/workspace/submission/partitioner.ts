import type { Sources } from '../../programs/library/sources.ts';
import type { Solution } from '../solutions/entry.ts';

export interface LibraryPartition {
  /** The solution, with all that is to be bundled in its version, and what is left to the judge in its language. */
  solution: Solution;
  /** Libraries that the solution names, that the judge lacks, and that are not bundled. It may never need them. */
  lacking: string[];
  /** Where the libraries that the judge has are installed on this machine. */
  installed: string[];
}

/** One language's partitioning. `sources` can read the stored version, and the folders that the judge may lack. */
export type Partitioner = (
  sources: Sources,
) => Partial<Omit<LibraryPartition, 'solution'>> & { sources: Sources };
