// What is said of getting a tuning's values into the source.
import type { Applied } from '../../../analysis/findings.ts';
import type { Tuning } from '../../../analysis/tuning/result.ts';
import { printable } from '../../../common/text/printable.ts';
import { paramSettings } from '../../../model/runs/params.ts';
import type { TuneSettings } from '../../../model/runs/tuning.ts';

/** Whether every searched parameter is marked, so that `tune --apply` can write its value. */
export function isApplicable({ space, marked = {} }: TuneSettings): boolean {
  return space.every(({ name }) => Object.hasOwn(marked, name));
}

export const WRITE_BY_HAND =
  'Write these values into the source before you submit: a contest sets no parameters.';

export function howToApply(tuning: Tuning): string {
  return isApplicable(tuning)
    ? `To write these values into the source: arbiter tune --apply --run ${tuning.base.id}`
    : WRITE_BY_HAND;
}

export function describeApplied({ status, values, files }: Applied): string {
  const [settings, names] = [paramSettings(values).join(' '), files.join(', ')];
  if (status === 'unconfirmed') return 'Nothing was written, as no gain is confirmed for one setting.';
  if (status === 'edited')
    return printable(
      `Nothing was written: ${names} has been edited since the tuning began. Tune it again, or write in ${settings} yourself.`,
    );
  return printable(
    files.length > 0 ? `Wrote ${settings} into ${names}.` : `The source has ${settings} already.`,
  );
}
