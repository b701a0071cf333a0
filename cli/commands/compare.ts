import { firstUnjudged } from '../../analysis/summary.ts';
import type { OptionsOf, SessionControls } from '../../api/index.ts';
import { renderCompareResult } from '../../reports/terminal/comparison.ts';
import { renderProblems } from '../../reports/terminal/runs.ts';
import { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { type Call, present } from '../output/present.ts';
import { warn } from '../output/print.ts';
import { onEverySave } from '../watch.ts';

type CompareCall = Call<OptionsOf<'compare'>>;

function compare(call: CompareCall, controls: SessionControls): Promise<ExitCode> {
  return present(call, call.session.start('compare', call.options, controls), {
    render: ({ compared }, screen) => (compared ? renderCompareResult(compared, screen) : ''),
    exitCode: ({ runs }) => (firstUnjudged(runs) ? ExitCode.error : ExitCode.ok),
  });
}

async function afterSave(call: CompareCall, controls: SessionControls): Promise<ExitCode> {
  const before = call.session.startBeforeCompare(call.options, controls);
  const exitCode = await present(call, before, {
    progress: 'stdout',
    render({ runs, isFirstVersion }, screen) {
      const problems = renderProblems(runs, screen);
      if (isFirstVersion) return problems || 'This is the first version. The next save is compared with it.';
      return runs.length === 0 ? '' : `${problems || 'The last failures now pass.'}\n`;
    },
  });
  return before.cancelled || (await before.findings).isFirstVersion ? exitCode : compare(call, controls);
}

export async function main(call: CompareCall): Promise<ExitCode> {
  if (call.flags.watch) return onEverySave('compare', call, (controls) => afterSave(call, controls));
  const exitCode = await compare(call, { signal: interruptSignal() });
  if (exitCode === ExitCode.interrupted)
    warn('interrupted. The same command takes up from the pairs that are finished.');
  return exitCode;
}
