import type { VNode } from 'preact';
import { uniqueBy } from '../../../common/collections.ts';
import { Card, Choice } from '../../../reports/html/client/parts.tsx';
import { TrendCard } from '../../../reports/html/client/sections/trend.tsx';
import { addressOf, adjust } from '../place.ts';
import { useAnswer } from '../requests.ts';
import { Pending } from '../states.tsx';
import type { ViewProps } from './props.ts';

const RUNS_SHOWN = 30;

export function Trend({ here, list }: ViewProps): VNode {
  const { problem } = here;
  const solutions = uniqueBy(list.versions, ({ path }) => path);
  // One with a single version has no trend.
  const edited = list.versions.find((version) =>
    list.versions.some(({ path, id }) => path === version.path && id !== version.id),
  );
  const chosen = Math.max(
    0,
    solutions.findIndex(({ path }) => path === (here.solution ?? edited?.path)),
  );
  const limit = Number(here.limit) || RUNS_SHOWN;
  const loaded = useAnswer('trend', { problem, path: solutions[chosen]?.path, limit });
  const controls = (
    <Choice
      label="Solution"
      options={solutions.map(({ solution }) => solution)}
      chosen={chosen}
      onChoose={(index) => adjust({ solution: solutions[index]?.path, limit: '' })}
    />
  );
  if (!loaded.answer)
    return (
      <Card title="Across versions" controls={controls}>
        <Pending loaded={loaded}>Setting each version against the one before…</Pending>
      </Card>
    );
  const { total, ...trend } = loaded.answer;
  return (
    <>
      <TrendCard
        {...trend}
        controls={controls}
        linksOf={(point) => ({
          run: addressOf({ view: 'run', problem, run: point.run }),
          version: addressOf({ view: 'version', problem, run: point.run }),
          step: addressOf({
            view: 'compare',
            problem,
            base: point.base?.run ?? '',
            candidate: point.run,
          }),
        })}
      />
      {total > limit && (
        <button class="more" onClick={() => adjust({ limit: limit * 2 })}>
          Show earlier runs
        </button>
      )}
    </>
  );
}
