import chalk from 'chalk';
import { summarise } from '../../analysis/summary.ts';
import type { Core } from '../../api/session/core.ts';
import { detailsOf } from '../../api/session/details.ts';
import type {
  ArtefactName,
  ArtefactOptions,
  ResultsOptions,
  SelectionOptions,
} from '../../api/types/options.ts';
import { renderCase } from '../../reports/terminal/case.ts';
import { renderOrigin, renderRuns } from '../../reports/terminal/runs.ts';
import { paragraphs } from '../../reports/terminal/style.ts';
import { renderTuning } from '../../reports/terminal/tuning.ts';
import type { Flags } from '../command-definition.ts';
import { ExitCode } from '../exit-code.ts';
import { warn } from '../output.ts';
import { optionsOf, showResult } from '../present.ts';

type ShowFlags = Flags<ResultsOptions & SelectionOptions & { print?: ArtefactName; all?: boolean }>;

async function printArtefact(arbiter: Core, options: ArtefactOptions): Promise<void> {
  const found = await arbiter.history.artefact(options);
  const { artefact } = options;
  if (detailsOf(found).runs > 1 && artefact !== 'input' && artefact !== 'answer')
    warn(
      `this is the ${artefact} of ${found.solution} (run ${found.run}); choose another with --solution or --run`,
    );
  process.stdout.write(found.bytes);
}

export async function main(
  arbiter: Core,
  name: string | undefined,
  { print: artefact, all, ...flags }: ShowFlags,
): Promise<ExitCode> {
  const options = optionsOf(flags);
  const isSelection = (options.where ?? options.sort ?? options.reverse) !== undefined;
  if (artefact !== undefined) await printArtefact(arbiter, { ...options, case: name, artefact });
  else if (name === undefined) {
    await showResult(arbiter, await arbiter.history.results(options), flags, (result, screen) => {
      const { runs, tuning } = detailsOf(result);
      // A tuning is told as it ended, unless its runs are asked for.
      const isTold = tuning && options.run === undefined && !all && !isSelection;
      return paragraphs([
        runs[0] && chalk.dim(renderOrigin(runs[0])),
        isTold ? renderTuning(tuning, screen) : renderRuns(runs, screen, { all, inOrder: isSelection }),
      ]);
    });
  } else {
    await showResult(
      arbiter,
      await arbiter.history.case({ ...options, case: name }),
      flags,
      (result, screen) =>
        paragraphs(
          detailsOf(result).runs.flatMap((run) =>
            [...summarise(run).cases.values()].map(({ shown }) => renderCase(run, shown, screen)),
          ),
        ),
    );
  }
  return ExitCode.ok;
}
