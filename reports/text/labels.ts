import { printable } from '../../common/text/printable.ts';
import type { RunHeader } from '../../model/runs/records.ts';

type Labelled = Pick<RunHeader, 'solution' | 'revision' | 'params'>;

function settingsOf({ params }: Labelled): string[] {
  return Object.entries(params).map(([name, value]) => `${name}=${value}`);
}

/** The settings that all these runs have, which need saying only once. */
export function sharedSettings(runs: Labelled[]): string[] {
  const [first = [], ...others] = runs.map(settingsOf);
  return first.filter((setting) => others.every((settings) => settings.includes(setting)));
}

/** Tells each of these runs from the others: by its solution, and whatever else differs. */
export function labeller(runs: Labelled[]): (run: Labelled) => string {
  const shared = sharedSettings(runs);
  return (run) => {
    const own = settingsOf(run).filter((setting) => !shared.includes(setting));
    return printable(
      [run.revision === null ? run.solution : `${run.solution}@${run.revision}`, ...own].join(' '),
    );
  };
}

export function labelAmong(run: Labelled, runs: Labelled[]): string {
  return labeller(runs)(run);
}
