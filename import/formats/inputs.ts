// A folder of bare inputs with a scorer, as a contest that takes output files hands out.
import path from 'node:path';
import { groupBy } from '../../common/collections.ts';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import { isFile } from '../../runner/system/files.ts';
import { detectLayout } from '../../runner/workspace/cases/layout/index.ts';
import { isNeverACase } from '../../runner/workspace/cases/layout/naming.ts';
import { type Draft, noteOn } from '../draft.ts';
import { diskFile } from '../sources/folder.ts';
import type { Tree } from '../sources/tree.ts';

/** Where a scorer's copy goes in the problem's folder. */
export function placeOfScorer(scorer: string): string {
  return `tools/${path.basename(scorer)}`;
}

export function draftFromInputs(tree: Tree, scorer: string): Draft {
  if (!isFile(scorer)) throw optionError('scorer', `there is no file ${scorer}`);
  const names = [...tree.keys()].filter((name) => !/(^|\/)\./.test(name));
  const { cases } = detectLayout(names);
  const answers = cases.flatMap((paired) => paired.answers);
  // The inputs' names are titles, in which a word such as "output" means nothing.
  const isText = (name: string): boolean =>
    /\.txt$/i.test(name) && !isNeverACase(path.basename(name)) && !answers.includes(name);
  const inputs = names.filter((name) => isText(name) || cases.some(({ input }) => input === name));
  if (inputs.length === 0)
    throw new UserError('import', 'it holds no inputs', 'Name them like a.in or a.txt.');
  const source = placeOfScorer(scorer);
  // Only the ending .in makes a file an input, whatever its title and its neighbours.
  const files = [...tree]
    .filter(([name]) => inputs.includes(name))
    .map(([name, file]) => [name.replace(/(\.in)?\.txt$/i, '.in'), file] as const);
  const clash = [...groupBy(files, ([name]) => name)].find(([, own]) => own.length > 1);
  if (clash)
    throw new UserError('import', `two files would both be the input ${clash[0]}`, 'Remove or rename one.');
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
      ...noteOn('named neither like an input nor .txt, so left out:', others),
    ],
  };
}
