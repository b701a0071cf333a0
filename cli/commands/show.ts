import chalk from 'chalk';
import { summarise } from '../../analysis/summary.ts';
import type { OptionsOf } from '../../api/index.ts';
import { renderCase } from '../../reports/terminal/case.ts';
import { paragraphs } from '../../reports/terminal/layout/style.ts';
import { renderOrigin, renderRuns } from '../../reports/terminal/runs.ts';
import { renderTuning } from '../../reports/terminal/tuning.ts';
import { type Main, present } from '../output/present.ts';

export const main: Main<OptionsOf<'history.results'> & { case?: string }> = (call) => {
  const {
    session,
    flags: { print: artefact, all },
  } = call;
  const { case: name, where, sort, reverse, ...choice } = call.options;
  if (artefact !== undefined)
    return present(call, session.start('history.artefact', { ...choice, case: name, artefact }), {
      progress: 'none',
      render({ bytes }) {
        process.stdout.write(bytes);
        return '';
      },
    });
  if (name !== undefined)
    return present(call, session.start('history.case', { ...choice, case: name }), {
      progress: 'none',
      render: ({ runs }, screen) =>
        paragraphs(
          runs.flatMap((run) =>
            [...summarise(run).cases.values()].map(({ shown }) => renderCase(run, shown, screen)),
          ),
        ),
    });
  const isSelection = (where ?? sort ?? reverse) !== undefined;
  return present(call, session.start('history.results', call.options), {
    progress: 'none',
    render({ runs, tuning }, screen) {
      // A tuning is shown as it ended, unless its runs are asked for.
      const showsTuning = tuning && choice.run === undefined && !all && !isSelection;
      return paragraphs([
        runs[0] && chalk.dim(renderOrigin(runs[0])),
        showsTuning ? renderTuning(tuning, screen) : renderRuns(runs, screen, { all, inOrder: isSelection }),
      ]);
    },
  });
};
