import * as path from 'node:path';
import * as z from 'zod/mini';
import { inContext, UserError } from '../../../common/errors/user-error.ts';
import { checkAgainst } from '../../../common/schema.ts';
import { printable } from '../../../common/text/printable.ts';
import { hashBytes } from '../../../model/content.ts';
import { answerFile, type Generation, type GeneratorCall, inputFile } from '../../generate/plan.ts';
import { parseJson, readText, type SourceFile, type Tree, withCleanText } from '../../sources/tree.ts';
import type { Info } from './info.ts';

const HASHES = 'hash.json';

export function requireFile(tree: Tree, name: string): SourceFile {
  const file = tree.get(name);
  if (!file) throw new UserError('import', `it has no ${printable(name)}`);
  return file;
}

/** The hashes that hash.json states, by the names that the files get on import. */
async function readHashes(tree: Tree): Promise<Map<string, string>> {
  const text = (await readText(tree, HASHES)) || '{}';
  const hashes = inContext(HASHES, () => checkAgainst(z.record(z.string(), z.string()), parseJson(text)));
  return new Map(
    Object.entries(hashes).map(([name, hash]) => [name.replace(/\.out$/, answerFile('')), hash]),
  );
}

export async function readTests(
  tree: Tree,
  { tests }: Info,
): Promise<{ files: Tree; generation: Omit<Generation, 'solvers'> }> {
  const byFile = await readHashes(tree);
  const files: Tree = new Map();
  const calls: GeneratorCall[] = [];
  const unanswered = [];
  // Files that the repository's own script has left in in/ and out/ may be stale, so their hashes must match.
  const takeIfConfirmed = async (made: string, name: string): Promise<boolean> => {
    const file = tree.get(made);
    if (file && hashBytes(await file.read()) === byFile.get(name)) files.set(name, file);
    return files.has(name);
  };
  for (const test of tests) {
    const { name: stem, ext } = path.parse(test.name);
    for (let index = 0; index < test.number; index++) {
      const name = `${stem}_${String(index).padStart(2, '0')}`;
      const input = inputFile(name);
      const isKept = await takeIfConfirmed(`in/${name}.in`, input);
      if (!isKept || !(await takeIfConfirmed(`out/${name}.out`, answerFile(name)))) unanswered.push(name);
      if (isKept) continue;
      const made = path.join('gen', path.dirname(test.name), ext === '.in' ? `${name}.in` : stem + ext);
      const file = requireFile(tree, made);
      if (ext === '.in') files.set(input, withCleanText(file));
      else
        calls.push({
          source: `tools/${made}`,
          args: ext === '.py' ? [] : [String(index)],
          cases: [{ name }],
        });
    }
  }
  return { files, generation: { calls, unanswered, hashes: { origin: HASHES, byFile } } };
}
