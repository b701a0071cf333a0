/** Where a case comes from. It is read or generated only when it is about to run. */
export type CaseRef = { name: string } & (
  | { origin: 'file'; input: string; answer: string | null }
  | { origin: 'seed'; seed: string; args?: string[] | undefined }
  /** Comes with the plan: an extreme case, or what was piped in. Base64, so that a plan is plain JSON. */
  | { origin: 'inline'; input: string; answer: string | null }
);

/** Cases are being read or made before any of them runs. */
export interface CasesProgress {
  type: 'cases-progress';
  problem: string;
  /** `features` is for `where` and `groupBy`, and `writing` is `gen`'s. */
  task: 'features' | 'writing' | 'reading';
  done: number;
  total: number;
  /** How many of those done were known from an earlier command. */
  remembered: number;
}
