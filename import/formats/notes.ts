// Any .txt file can be a marathon's input, so a folder of notes would pass for a problem.
import * as path from 'node:path';
import { NO_BYTES } from '../../common/bytes.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { cleanText } from '../../common/text/clean-text.ts';
import { parseDecimal } from '../../common/text/decimal.ts';
import { pairFiles } from '../../runner/workspace/cases/layout/index.ts';
import { readName, roleOfFolder } from '../../runner/workspace/cases/layout/naming.ts';
import { listSome } from '../draft.ts';
import type { Tree } from '../sources/tree.ts';

const NUMBERED = /^((seed|case|test)[-_]?)?\d+(\.txt)?$/i;
const NUMBERS_READ = 20;
const START_BYTES = 4096;

/** Refuses a folder whose only inputs are text files that neither their names nor their first lines show to be data. */
export async function refuseNotes(tree: Tree): Promise<void> {
  const inputs = pairFiles([...tree.keys()].filter((name) => !/(^|\/)\./.test(name))).cases.map(
    ({ input }) => input,
  );
  const isNamedAsInput = (file: string): boolean =>
    NUMBERED.test(path.basename(file)) ||
    readName(path.basename(file)).readings.length > 0 ||
    file.split('/').some((name) => roleOfFolder(name));
  if (inputs.length === 0 || inputs.some((file) => isNamedAsInput(file) || !/\.txt$/i.test(file))) return;
  for (const input of inputs) {
    const start = (await tree.get(input)?.read())?.subarray(0, START_BYTES) ?? NO_BYTES;
    const [line = ''] = cleanText(start).toString().trim().split('\n');
    if (
      line
        .trim()
        .split(/[\s,]+/)
        .slice(0, NUMBERS_READ)
        .every((word) => parseDecimal(word) !== undefined)
    )
      return;
  }
  throw new UserError(
    'import',
    `it holds no cases, but only text such as ${listSome(inputs)}`,
    'If those are inputs, put them in a folder named in/, or name them like 1.in.',
  );
}
