import { printable } from '../../../common/text/printable.ts';
import { formatBytes, formatDuration } from '../../../common/text/units.ts';
import { plural } from '../../../common/text/wording.ts';
import type { ConditionsMismatch, MeasuringConditions } from '../../../model/runs/conditions.ts';
import { formatPercent } from '../format.ts';

/** The candidate's conditions against the base's, such as "a limit of 500 ms against 2 s". */
export function describeMismatch({ kind, base, candidate }: ConditionsMismatch): string {
  if (kind === 'speed') {
    const ratio = (candidate.speed ?? 1) / (base.speed ?? 1);
    return base.speed && candidate.speed
      ? `a machine that was ${formatPercent(Math.abs(ratio - 1))} ${ratio < 1 ? 'slower' : 'faster'}`
      : 'a busy machine';
  }
  const describe = ({ limits, machine, jobs }: MeasuringConditions): string =>
    ({
      limits:
        base.limits.timeScale !== candidate.limits.timeScale
          ? `${formatDuration(limits.timeMs)} at time scale ${limits.timeScale ?? 1}`
          : base.limits.timeMs === candidate.limits.timeMs
            ? formatBytes(limits.memoryBytes)
            : formatDuration(limits.timeMs),
      machine: printable(machine),
      jobs: jobs === null ? 'a queue' : plural(jobs, 'job'),
    })[kind];
  return `${kind === 'limits' ? 'a limit of ' : ''}${describe(candidate)} against ${describe(base)}`;
}
