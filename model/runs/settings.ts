// How the results of a command are to be analysed. Stored as JSON: a field that is added must be optional.
import type { CompareSettings } from './compare-settings.ts';
import type { TuneSettings } from './tuning.ts';

export interface GateRules {
  alpha: number;
  /** The loss that is tolerated. By default there is none for a deterministic solution. */
  margin?: number | undefined;
  strict?: boolean | undefined;
  failOn?: 'undecided' | undefined;
}

/** The settings that are stored for each purpose of a command. */
export interface BatchSettings {
  compare: CompareSettings;
  check: GateRules;
  tune: TuneSettings;
  best: { margin: number | undefined };
}
