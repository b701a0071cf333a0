import type { ComponentChildren, VNode } from 'preact';
import type { Conclusion } from '../../../text/comparison/conclusion.ts';
import { Choice } from '../parts.tsx';
import { go } from '../route.ts';
import { Statement } from '../statement.tsx';
import { axesOf, labelOf, type View } from '../view.ts';
import { ChangeByFeature } from './change-by-feature.tsx';
import { HeatMap } from './heat-map.tsx';

/** `said` is what the top of the page has already. `children` stand between the choice of a pair and its charts. */
export function Comparison({
  view,
  said,
  children,
}: {
  view: View;
  said: Conclusion[];
  children?: ComponentChildren;
}): VNode {
  const { problem, comparison, route } = view;
  if (!comparison) return <>{children}</>;
  const { comparisons } = problem;
  const showsAnything = comparison.metric !== 'verdicts' || comparison.changes.some(Boolean);
  const isSaid = said.some(({ text }) => text === comparison.conclusion.text);
  return (
    <>
      {comparisons.length > 1 && (
        <div class="pair">
          <Choice
            label="Compare"
            options={comparisons.map(
              ({ base, candidate }) => `${labelOf(view, candidate)} against ${labelOf(view, base)}`,
            )}
            chosen={comparisons.indexOf(comparison)}
            onChoose={(index) => go({ ...route, comparison: `${index}`, from: '', to: '' })}
          />
          {showsAnything && !isSaid && <Statement conclusion={comparison.conclusion} problems={[problem]} />}
        </div>
      )}
      {children}
      {showsAnything && comparison.changes.some((change) => change !== null) && (
        <div class="columns">
          <ChangeByFeature view={view} comparison={comparison} />
          {axesOf(view).length >= 2 && <HeatMap view={view} comparison={comparison} />}
        </div>
      )}
    </>
  );
}
