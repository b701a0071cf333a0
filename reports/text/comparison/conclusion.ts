export type Tone = 'good' | 'bad' | 'neutral' | 'open';

export interface Conclusion {
  tone: Tone;
  text: string;
  notes: string[];
}

/** The tone of each decision of a comparison. */
export const TONES = { better: 'good', worse: 'bad', same: 'neutral', undecided: 'open' } as const;
