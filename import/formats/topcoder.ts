// A TopCoder Marathon's tester.jar, which makes each input from a seed and starts the solution.
import { UserError } from '../../common/errors/user-error.ts';
import { checkSize } from '../../runner/system/files.ts';
import { MAX_CASE_BYTES } from '../../runner/workspace/cases/case.ts';
import type { Draft } from '../draft.ts';
import { readText, type SourceFile } from '../sources/tree.ts';
import { withZip } from '../sources/zip.ts';

const JAR = 'tools/tester.jar';
const LIBRARY = 'com/topcoder/marathon/';

export async function draftFromTester(jar: SourceFile): Promise<Draft> {
  checkSize('tester.jar', jar.size, MAX_CASE_BYTES);
  const { mainClass, hasLibrary } = await withZip(await jar.read(), async (tree) => ({
    mainClass: /^Main-Class: *(\S+)/m.exec(await readText(tree, 'META-INF/MANIFEST.MF'))?.[1],
    hasLibrary: [...tree.keys()].some((name) => name.startsWith(LIBRARY)),
  }));
  if (mainClass === undefined) throw new UserError('import', 'the jar has no Main-Class, so it is no tester');
  const command = ['java', '-jar', JAR, '-exec', '{solution}', '-seed', '{seed}', '-novis', '-no'];
  return {
    origin: "TopCoder's tester",
    name: /([^.]+)(?:Tester|Vis)$/.exec(mainClass)?.[1],
    config: { site: 'topcoder', clock: 'wall', scorer: { kind: 'score-line', command, fail_score: -1 } },
    isScored: true,
    usualTimeLimit: '10s',
    files: new Map([[JAR, jar]]),
    notes: hasLibrary
      ? []
      : [`the jar lacks TopCoder's usual library: check that it takes -no, and gives a failure the score -1`],
  };
}
