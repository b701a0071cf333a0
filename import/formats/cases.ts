// A plain folder of inputs and answers, in any layout that `run` knows.
import * as path from 'node:path';
import { UserError } from '../../common/errors/user-error.ts';
import { plural } from '../../common/text/wording.ts';
import { detectLayout } from '../../runner/workspace/cases/layout/index.ts';
import { BY_HAND } from '../../runner/workspace/cases/layout/other-judges.ts';
import { findSeveralProblems } from '../../runner/workspace/cases/layout/several-problems.ts';
import { type Draft, listSome, noteOn } from '../draft.ts';
import type { Tree } from '../sources/tree.ts';

const JUDGING_PROGRAM = /^(check(er)?|interactor|spj|judge|grader|scorer|validat(or|e))\.\w+$/i;

export function draftFromCases(tree: Tree): Draft {
  const names = [...tree.keys()].filter((name) => !/(^|\/)\./.test(name));
  const { cases } = detectLayout(names.filter((name) => !name.startsWith('tools/')));
  if (cases.length === 0)
    throw new UserError(
      'import',
      'it holds no cases, and is no package that arbiter knows',
      'Name inputs like 1.in and their answers like 1.out.',
    );
  const used = new Set(cases.flatMap(({ input, answers }) => [input, ...answers]));
  const others = names.filter((name) => !used.has(name));
  const programs = others.filter((name) => JUDGING_PROGRAM.test(path.basename(name)));
  const unanswered = cases.filter(({ answers }) => answers.length === 0).length;
  const several = findSeveralProblems(
    cases.map(({ name }) => name),
    names,
  );

  if (several)
    throw new UserError(
      'import',
      `it holds the cases of several problems: ${listSome(several.flat())}`,
      'Put each in a folder of its own.',
    );
  if (programs.length > 0)
    throw new UserError('import', `it does not say how ${listSome(programs)} judges the cases`, BY_HAND);

  const notes = [];

  if (unanswered > 0) notes.push(`no answer for ${plural(unanswered, 'case')}, which will be UNCHECKED`);
  notes.push(...noteOn('not cases, so left out:', others));
  return {
    origin: 'a folder of cases',
    config: {},
    isScored: false,
    files: new Map([...tree].filter(([name]) => used.has(name))),
    notes,
  };
}
