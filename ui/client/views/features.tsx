// The ranking again within each bin of a feature.
import type { VNode } from 'preact';
import { plural } from '../../../common/text/wording.ts';
import { Card, Choice } from '../../../reports/html/client/parts.tsx';
import { NONE } from '../../../reports/text/format.ts';
import type { GridColumnView } from '../../../reports/view/ranking.ts';
import type { RankingPage } from '../../protocol.ts';
import { addressOf, adjust } from '../place.ts';
import { useAnswer } from '../requests.ts';
import { Setting, WhereSetting } from '../setting.tsx';
import { Empty, NoteLines, Pending } from '../states.tsx';
import { VersionName } from '../version-name.tsx';
import type { ViewProps } from './props.ts';

const STRONGEST_TINT = 42;
const LEGEND =
  '★ marks the best of a column, and a stronger colour a higher place in it. A version that ran under half as many of its cases as another gets neither. Cells are not tested: one with few cases may be luck. A heading opens the ranking on those cases.';

/** Tints a cell by its place in the column, since by value one very weak version would leave the others all alike. */
function tintOf({ cells }: GridColumnView, value: number): string {
  const values = cells.flatMap((cell) => (cell && !cell.isThin ? cell.value : []));
  const part = value > 0 ? 1 - values.filter((other) => other > value).length / values.length : 0;
  return `color-mix(in oklab, var(--good) ${STRONGEST_TINT * part ** 2}%, var(--tile))`;
}

function Grid({ here, list, ranking }: ViewProps & { ranking: RankingPage }): VNode {
  const { problem, where } = here;
  const versions = new Map(list.versions.map((version) => [version.key, version]));
  return (
    <div class="scroll">
      <table class="grid">
        <thead>
          <tr>
            <th>Version</th>
            <th>
              All <small>{plural(ranking.cases, 'case')}</small>
            </th>
            {ranking.grid.map((column) => (
              <th>
                <a
                  href={addressOf({ problem, where: where ? `(${where}) && ${column.where}` : column.where })}
                >
                  {column.label}
                </a>
                <small>{plural(column.cases, 'case')}</small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {ranking.rows.map(({ key, figure }, place) => {
            const version = versions.get(key);
            return (
              <tr key={key}>
                <td>{version && <VersionName here={here} version={version} />}</td>
                <td>{figure}</td>
                {ranking.grid.map((column) => {
                  const cell = column.cells[place];
                  if (!cell) return <td class="muted">{NONE}</td>;
                  return (
                    <td
                      class={cell.isThin ? 'muted' : undefined}
                      style={{ background: cell.isThin ? undefined : tintOf(column, cell.value) }}
                    >
                      {cell.isBest ? <b>★ {cell.figure}</b> : cell.figure}
                      {cell.cases < column.cases && (
                        <small>
                          {cell.cases} of {column.cases}
                        </small>
                      )}
                    </td>
                  );
                })}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}

export function FeatureGrid({ here, list }: ViewProps): VNode {
  const { problem, where, by = list.features[0] } = here;
  const loaded = useAnswer('ranking', by === undefined ? undefined : { problem, where, groupBy: by });
  if (by === undefined)
    return (
      <Empty title="The cases have no features to group by">
        <p>
          Name the numbers that start each input in problem.toml, as in <code>features = ["N", "M"]</code>, or
          print <code>[DATA] name = value</code> to stderr.
        </p>
      </Empty>
    );
  const isExpression = !list.features.includes(by);
  const options = isExpression ? [...list.features, by] : list.features;
  const controls = (
    <>
      <Choice
        label="Feature"
        options={options}
        chosen={options.indexOf(by)}
        onChoose={(index) => adjust({ by: options[index] })}
      />
      <Setting
        label="or"
        placeholder="an expression"
        value={isExpression ? by : ''}
        onCommit={(text) => adjust({ by: text })}
      />
      <WhereSetting here={here} list={list} />
    </>
  );
  return (
    <Card
      title={`Ranking by ${by}${where ? `, where ${where}` : ''}`}
      controls={controls}
      note={<NoteLines lines={[LEGEND, ...(loaded.answer?.caveats ?? [])]} />}
    >
      {loaded.answer ? (
        <Grid here={here} list={list} ranking={loaded.answer} />
      ) : (
        <Pending loaded={loaded}>Ranking…</Pending>
      )}
    </Card>
  );
}
