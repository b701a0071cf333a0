/** Where a case comes from. It is read or generated only when it is about to run. */
export type CaseRef = { name: string } &
  /** `shownAs` is what messages call an input that is a copy of the user's file. */
  (
    | { origin: 'file'; input: string; answer: string | null; shownAs?: string }
    | { origin: 'seed'; seed: string; args?: string[] | undefined }
    /** An extreme case, or what was piped in. The bytes are in base64, so that a plan is plain JSON. */
    | { origin: 'inline'; input: string; answer: string | null }
  );

/** The event for cases that are being read or generated before any of them runs. */
export interface CasesProgress {
  type: 'cases-progress';
  problem: string;
  /** Why the cases are loaded: `features` is for `where` and `groupBy`, and `writing` is for `gen`. */
  task: 'features' | 'writing' | 'reading';
  done: number;
  total: number;
  /** How many of the finished cases came from an earlier command's cache. */
  remembered: number;
}

/** The cases whose value of a feature lies in some range. */
export interface CaseRange {
  /** The range for a reader, such as `0.1 <= density < 0.2`. */
  label: string;
  /** The range as `--where` takes it. */
  where: string;
}
