// Draws the pictures of an HTML report, for the cases that matter most. Each takes a run of a program.
import { nowMs } from '../../../common/async/clock.ts';
import { mapLimited } from '../../../common/async/map-limited.ts';
import { groupBy } from '../../../common/collections.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { MIB } from '../../../common/text/units.ts';
import type { ResultRecord } from '../../../model/runs/records.ts';
import { byImportance, type DrawnPictures } from '../../../reports/view/evidence.ts';
import type { ProblemReport, Report } from '../../../reports/view/report.ts';
import { LaunchError } from '../../../runner/process/launcher.ts';
import type { Scope } from '../../scope/scope.ts';
import { RunPictures } from './pictures.ts';

const MAX_PICTURES = 200;
const MAX_BYTES = 128 * MIB;
const MAX_DRAWING_MS = 20_000;
const NOT_DRAWN = 'Its picture is not drawn for this report. See it with arbiter view.';

interface Wanted {
  result: ResultRecord;
  pictures: RunPictures;
}

function wantedBy(scope: Scope, problem: ProblemReport, names: string[]): Wanted[] {
  const known = new Map();
  const wanted = problem.contenders
    .filter(({ run }) => !run.isBaseline && !run.pruned)
    .flatMap(({ run, cases }) => {
      const pictures = new RunPictures(scope, run, known);
      const shown = names.flatMap((name) => cases.get(name)?.shown ?? []);
      return pictures.needingDrawing(shown).map((result) => ({ result, pictures }));
    });
  const byCase = groupBy(wanted, ({ result }) => result.case);
  return names.flatMap((name) => byCase.get(name) ?? []);
}

async function drawSome(scope: Scope, wanted: Wanted[], drawn: DrawnPictures): Promise<void> {
  let [room, deadline] = [MAX_BYTES, Infinity];
  let fault: string | undefined;
  await mapLimited(wanted.slice(0, MAX_PICTURES), scope.workspace.jobs, async ({ result, pictures }) => {
    if (scope.signal.aborted || room <= 0 || nowMs() > deadline) return;
    try {
      const picture = await pictures.pictureOf(result);
      drawn.set(result, picture);
      room -= picture.length;
    } catch (error) {
      // A cancelled command still gets its report.
      if (error === scope.signal.reason) return;
      if (!(error instanceof UserError || error instanceof LaunchError)) throw error;
      const [reason] = error.message.split('\n');
      drawn.set(result, `It has no picture: ${reason}`);
      // Many visualisers give up on an output that is not valid.
      if (result.verdict === 'AC') fault ??= `${result.case} has no picture in the report: ${reason}`;
    }
    // The clock starts after the first picture, which may have had to build the tool.
    deadline = Math.min(deadline, nowMs() + MAX_DRAWING_MS);
  });
  if (fault !== undefined) scope.warn(fault);
}

/** Draws the pictures of the cases that matter most, or of the case `only`. */
export async function drawPictures(
  scope: Scope,
  { problems }: Pick<Report, 'problems'>,
  only?: string,
): Promise<DrawnPictures> {
  const drawn: DrawnPictures = new Map();
  for (const problem of problems) {
    const wanted = wantedBy(scope, problem, only === undefined ? byImportance(problem) : [only]);
    for (const { result } of wanted) drawn.set(result, NOT_DRAWN);
    await drawSome(scope, wanted, drawn);
  }
  return drawn;
}
