import type { VNode } from 'preact';
import { uniqueBy } from '../../../common/collections.ts';
import { Choice } from '../../../reports/html/client/parts.tsx';
import { TrendCard } from '../../../reports/html/client/sections/trend.tsx';
import type { TrendRow } from '../../../reports/view/trend.ts';
import { addressFrom, adjust } from '../place.ts';
import { useAnswer } from '../requests.ts';
import { WhereSetting } from '../setting.tsx';
import { Pending } from '../states.tsx';
import type { ViewProps } from './props.ts';

const RUNS_SHOWN = 30;

export function Trend({ here, list }: ViewProps): VNode {
  const { problem, where } = here;
  const versions = list.versions.filter(({ counts }) => counts);
  const solutions = uniqueBy(versions, ({ path }) => path);
  // One with a single version has no trend.
  const edited = versions.find((version) =>
    versions.some(({ path, id }) => path === version.path && id !== version.id),
  );
  const chosen = Math.max(
    0,
    solutions.findIndex(({ path }) => path === (here.solution ?? edited?.path)),
  );
  const limit = Number(here.limit) || RUNS_SHOWN;
  const loaded = useAnswer('trend', {
    problem,
    path: (solutions[chosen] ?? list.versions[0])?.path,
    limit,
    where,
  });
  const linksOf = ({ run, base }: TrendRow): Record<string, string | undefined> => ({
    run: addressFrom(here, { view: 'run', run }),
    version: addressFrom(here, { view: 'version', run }),
    step: base ? addressFrom(here, { view: 'compare', base: base.run, candidate: run }) : undefined,
  });
  const total = loaded.answer?.total ?? 0;
  // The controls stand outside the card, which comes and goes while they have the focus.
  return (
    <>
      <div class="toolbar">
        <Choice
          label="Solution"
          options={solutions.map(({ solution }) => solution)}
          chosen={chosen}
          onChoose={(index) => adjust({ solution: solutions[index]?.path, limit: '' })}
        />
        <WhereSetting here={here} list={list} />
      </div>
      {loaded.answer ? (
        <TrendCard {...loaded.answer} where={where} linksOf={linksOf} />
      ) : (
        <Pending loaded={loaded}>Setting each version against the one before…</Pending>
      )}
      {total > limit && (
        <button class="more" onClick={() => adjust({ limit: limit * 2 })}>
          Show earlier runs
        </button>
      )}
    </>
  );
}
