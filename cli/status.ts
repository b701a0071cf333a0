// The lines under the progress bars: the comparison so far, a tuning's race, or a stress test's count.
import type { OperationEvent } from '../api/types/events.ts';
import { nowMs } from '../common/async/clock.ts';
import { plural, printable } from '../common/text/printable.ts';
import { formatBytes } from '../common/text/units.ts';
import { paramSettings } from '../model/runs/params.ts';
import { lines } from '../reports/terminal/style.ts';
import { type RaceView, renderRace, renderRound } from '../reports/terminal/tuning.ts';
import { labelAmong } from '../reports/text/labels.ts';

const COMPARISONS_SHOWN = 8;

export class Status {
  #text: string | undefined;
  #tuning: Pick<RaceView, 'space' | 'budget'> | undefined;
  #race: RaceView | undefined;
  #raceSeenAt = 0;
  #casesSince = 0;

  update(event: OperationEvent): void {
    if (event.type === 'case-finished') this.#casesSince++;
    else if (event.type === 'tuning-started') this.#tuning = event;
    else if (event.type === 'tuning-round-started' || event.type === 'tuning-round') {
      this.#race = this.#tuning && { ...this.#tuning, ...event };
      this.#raceSeenAt = nowMs();
      this.#casesSince = 0;
    } else if (event.type === 'tuning-confirming') {
      this.#race = undefined;
      this.#text = `confirming ${printable(paramSettings(event.winner).join(' '))} on held-out cases`;
    } else if (event.type === 'comparison-updated' && !this.#tuning) {
      this.#text = lines(
        event.comparisons
          .slice(0, COMPARISONS_SHOWN)
          .map(
            ({ sentence, unconfirmed }) =>
              `So far: ${sentence}${unconfirmed ? ' It is being confirmed.' : ''}`,
          ),
      );
    } else if (event.type === 'race-round') {
      const { leader, rivals } = event;
      this.#text = `${labelAmong({ ...leader, revision: leader.version }, [])} leads; ${plural(rivals, 'other version')} could still be better`;
    } else if (event.type === 'rescore-progress') {
      this.#text = `rescoring ${printable(event.problem)}: ${plural(event.results, 'result')}`;
    } else if (event.type === 'stress-progress') {
      const { tried, smallestFailureBytes: bytes } = event;
      this.#text = `${plural(tried, 'case')} tried${bytes === null ? '' : `; the smallest failure so far is ${formatBytes(bytes)}`}`;
    }
  }

  /** Undefined for an operation that has none. */
  text(): string | undefined {
    const race = this.#race;
    if (!race) return this.#text;
    const since = race.budget.unit === 'ms' ? nowMs() - this.#raceSeenAt : this.#casesSince;
    return renderRace({ ...race, spent: race.spent + since });
  }

  roundLine(): string {
    return this.#race ? renderRound(this.#race) : '';
  }
}
