// sol/: each becomes a solution, with the problem's headers that it includes.
import * as path from 'node:path';
import { type ConfiguredLanguage, languageOf } from '../../../runner/programs/languages/index.ts';
import { withIncludes } from '../../../runner/programs/library/c/includes.ts';
import type { ProblemToml } from '../../draft.ts';
import { readText, subtree, textFile, type Tree } from '../../sources/tree.ts';
import { NO_LANGUAGE } from '../languages.ts';
import type { Info } from './info.ts';

type Listed = Info['solutions'][number];
type ListedVerdict = NonNullable<Listed['expect']>;

export const CORRECT = 'correct.cpp';
const HEADERS_FOLDER = 'include';
const QUOTED_INCLUDE = /^([ \t]*#[ \t]*include[ \t]*")([^"\n]+)/gm;

/** A solution's `expect`: the first verdict must occur, and the others may. */
function verdictsOf(listed: Listed): ListedVerdict[] {
  const allowed = { WA: listed.allow_wa, TLE: listed.allow_tle, RE: listed.allow_re };
  const others = (['WA', 'TLE', 'RE'] as const).filter((verdict) => allowed[verdict] ?? listed.wrong);
  return [...new Set([listed.expect ?? (listed.wrong ? 'WA' : 'AC'), ...others])];
}

/**
 * The solution and its headers. `#include "../params.h"` would lead out of the solutions' folder, so the headers
 * keep their places in a folder of their own, and the solution's `#include` lines are pointed there.
 */
async function withHeaders(
  { name, function: needsGrader }: Listed,
  sources: Tree,
  texts: Map<string, Buffer>,
): Promise<Tree> {
  const start = path.resolve('/sol', name);
  const text = await readText(sources, start.slice(1));
  const reached = withIncludes(new Map([[start, Buffer.from(text)]]), [], (file) => texts.get(file));
  reached.delete(start);
  const pointed = text.replace(QUOTED_INCLUDE, (whole, opening: string, header: string) => {
    const file = path.resolve(path.dirname(start), header);
    return reached.has(file) ? `${opening}${HEADERS_FOLDER}${file}` : whole;
  });
  const original = sources.get(start.slice(1));
  // A solution that needs a grader cannot be run from its place in the package.
  const isCopy = original && pointed === text && !needsGrader;
  const headers = [...sources].filter(([header]) => reached.has(`/${header}`));
  return new Map([
    [path.basename(name), isCopy ? original : textFile(pointed)],
    ...headers.map(([header, file]) => [`${HEADERS_FOLDER}/${header}`, file] as const),
  ]);
}

export async function readSolutions(
  sources: Tree,
  { solutions }: Info,
  languages: ConfiguredLanguage[],
): Promise<{ files: Tree; settings: ProblemToml['solutions']; notes: string[] }> {
  const files: Tree = new Map();
  const settings: ProblemToml['solutions'] = {};
  const notes = [];
  const texts = new Map<string, Buffer>();
  for (const [name, file] of sources) texts.set(`/${name}`, await file.read());
  const all: Listed[] = solutions.some(({ name }) => name === CORRECT)
    ? solutions
    : [{ name: CORRECT }, ...solutions];
  for (const listed of all) {
    const { name } = listed;
    const isThere = sources.has(`sol/${name}`);
    if (!isThere || !languageOf(name, languages)) {
      notes.push(`the solution ${name} is left out: ${isThere ? NO_LANGUAGE : 'it is missing'}`);
      continue;
    }
    // Other solutions have a `main` of their own, so the grader lies beside the one that needs it.
    const folder = listed.function ? path.parse(name).name : '';
    const grader = listed.function ? subtree(sources, 'grader') : [];
    for (const [own, file] of [...grader, ...(await withHeaders(listed, sources, texts))])
      files.set(path.join(folder, own), file);
    const expect = verdictsOf(listed);
    const own = { ...(expect.join() !== 'AC' && { expect }), ...(listed.function && { whole_folder: true }) };
    if (Object.keys(own).length > 0) settings[path.join(folder, path.basename(name))] = own;
  }
  return { files, settings: Object.keys(settings).length > 0 ? settings : undefined, notes };
}
