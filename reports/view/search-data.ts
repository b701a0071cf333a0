import type { Tuning } from '../../analysis/tuning/result.ts';
import { printable } from '../../common/text/printable.ts';
import type { TunedParam } from '../../model/runs/tuning.ts';
import { binsView, describeSearch, leadersTable, RATING_CAVEAT } from '../text/tuning/sentences.ts';
import type { PageSearch } from './page.ts';

const LEADERS_SHOWN = 10;

function toParameter(dimension: TunedParam): PageSearch['parameters'][number] {
  const { name } = dimension;
  return dimension.kind === 'choice'
    ? { name, scale: 'point', domain: dimension.choices.map(printable) }
    : { name, scale: dimension.log ? 'log' : 'linear', domain: [dimension.low, dimension.high] };
}

export function searchOf(tuning: Tuning | undefined): PageSearch | null {
  if (!tuning?.standings.length) return null;
  const { space, standings } = tuning;
  return {
    summary: describeSearch(tuning),
    caveat: RATING_CAVEAT,
    parameters: space.map(toParameter),
    candidates: standings.map(({ values, rating, cases, failures }) => ({
      values: space.map(({ name }) => printable(values[name] ?? '')),
      rating,
      cases,
      failures,
    })),
    leaders: leadersTable(tuning, LEADERS_SHOWN),
    bins: binsView(tuning) ?? null,
  };
}
