// A folder of bare inputs with a scorer, as a contest that takes output files hands out.
import path from 'node:path';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import { isFile } from '../../runner/system/files.ts';
import { detectLayout } from '../../runner/workspace/cases/layout/index.ts';
import { type Draft, noteOn } from '../draft.ts';
import { diskFile } from '../sources/folder.ts';
import type { Tree } from '../sources/tree.ts';

export function draftFromInputs(tree: Tree, scorer: string): Draft {
  if (!isFile(scorer)) throw optionError('scorer', `there is no file ${scorer}`);
  const names = [...tree.keys()].filter((name) => !/(^|\/)\./.test(name));
  const inputs = detectLayout(names).cases.map(({ input }) => input);
  if (inputs.length === 0)
    throw new UserError('import', 'it holds no inputs', 'Name them like a.in or a.txt.');
  const source = `tools/${path.basename(scorer)}`;
  // Hash Code's a.in.txt would be the case "a.in".
  const files = [...tree]
    .filter(([name]) => inputs.includes(name))
    .map(([name, file]) => [name.replace(/(?<=\.in)\.txt$/, ''), file] as const);
  const others = names.filter(
    (name) => !inputs.includes(name) && path.basename(name) !== path.basename(scorer),
  );
  return {
    origin: 'a folder of inputs',
    config: { submit: 'outputs', ranking: 'sum', scorer: { kind: 'score-line', source } },
    isScored: true,
    usualTimeLimit: '10m',
    files: new Map([...files, [source, diskFile(scorer)]]),
    notes: [
      'the contest is taken to want output files, and to add up their scores: if not, change submit and ranking',
      ...noteOn('not inputs, so left out:', others),
    ],
  };
}
