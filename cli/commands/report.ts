import type { OptionsOf } from '../../api/index.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { displayPath } from '../../common/text/paths.ts';
import { printable } from '../../common/text/printable.ts';
import { type Main, present } from '../output/present.ts';

export const main: Main<OptionsOf<'report'>> = (call) => {
  if (call.options.out === '-' && call.flags.json)
    throw new UserError(
      'invalid-option',
      '--out - and --json both need stdout: give one or the other',
      undefined,
      'out',
    );
  return present(call, call.session.start('report', call.options), {
    render({ text, path }, { cwd }) {
      if (text === undefined) return printable(displayPath(cwd, path));
      process.stdout.write(text);
      return '';
    },
  });
};
