import * as path from 'node:path';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import { cleanText, withFinalNewline } from '../../common/text/clean-text.ts';
import { quote } from '../../common/text/printable.ts';
import { checkProblemName } from '../../import/names.ts';
import { placeCase, writeCase } from '../../import/write/add-case.ts';
import { isPlainFileName } from '../../model/problem/named-files.ts';
import type { AddDocument } from '../../reports/json/types/documents.ts';
import { languageOf } from '../../runner/programs/languages/index.ts';
import { isFolder } from '../../runner/system/files.ts';
import { loadCase } from '../../runner/workspace/cases/case.ts';
import { caseOfFile } from '../../runner/workspace/cases/folder.ts';
import { sampledProblemName } from '../../runner/workspace/cases/samples/index.ts';
import { hasProblem, loadProblem, problemNames, type ProblemSetup } from '../../runner/workspace/problems.ts';
import type { LooseSource } from '../../runner/workspace/solutions/loose-sources.ts';
import { chooseProblem } from '../../runner/workspace/solutions/problem-choice.ts';
import { sampledSources } from '../../runner/workspace/solutions/sampled.ts';
import type { Checked } from '../options/index.ts';
import { readGiven } from '../plan/given-bytes.ts';
import { openPackage } from '../plan/packages.ts';
import { findNamed } from '../plan/solutions.ts';
import type { Scope } from '../scope/scope.ts';

async function problemOfFile(scope: Scope, file: string): Promise<ProblemSetup> {
  const source = await openPackage(scope, { bringsInput: true }, file);
  const problem = chooseProblem(scope.workspace, file, { bringsInput: true });
  if (!source || problem.folderApart) return problem;
  throw new UserError(
    'cases',
    `${file} is judged by the package ${source.path}`,
    "Add the case to the package's own files.",
  );
}

/** A source whose samples are those of the problem `name`, or of the only problem here. */
function sampledSource({ workspace }: Scope, name: string | undefined): string | undefined {
  const sources = sampledSources(workspace, name === undefined ? 0 : 1);
  const nameOf = ({ file, problem }: LooseSource): string =>
    path.basename(sampledProblemName(workspace.root, path.dirname(file), problem)).toLowerCase();
  if (name !== undefined) return sources.find((source) => nameOf(source) === name.toLowerCase())?.file;
  return new Set(sources.map(nameOf)).size === 1 ? sources[0]?.file : undefined;
}

async function problemToAddTo(
  scope: Scope,
  { problem: given, cases }: Checked<'add'>,
): Promise<ProblemSetup> {
  const { workspace } = scope;
  const names = problemNames(workspace);
  if (cases !== undefined) return chooseProblem(workspace, '', { cases });
  // A new folder under cases/ would hide the samples that lie beside the solution.
  const sampled =
    given !== undefined && hasProblem(workspace, given) ? undefined : sampledSource(scope, given);
  if (sampled !== undefined) return problemOfFile(scope, sampled);
  const name = given ?? (names.length === 1 ? names[0] : undefined);
  if (name === undefined)
    throw new UserError(
      'invalid-value',
      'name the problem to add a case to',
      `As in: arbiter add ${names[0] ?? 'a'}`,
    );
  if (hasProblem(workspace, name)) return loadProblem(workspace, name);
  const [solution] = languageOf(name, workspace.languages) ? findNamed(scope, name, undefined) : [];
  if (solution) return problemOfFile(scope, solution.file);
  checkProblemName(name);
  return loadProblem(workspace, names.find((known) => known.toLowerCase() === name.toLowerCase()) ?? name);
}

async function readAnswer(scope: Scope, { answer, expect }: Checked<'add'>): Promise<Buffer | null> {
  if (answer !== undefined) return readGiven(scope, 'answer', answer);
  if (expect === undefined) return null;
  if (typeof expect === 'string' || expect instanceof Uint8Array) return Buffer.from(expect);
  const bytes = await readGiven(scope, 'expect', expect);
  return bytes.length > 0 ? bytes : null;
}

export async function perform(scope: Scope, options: Checked<'add'>): Promise<AddDocument> {
  const { name } = options;
  if (name !== undefined && (!isPlainFileName(name) || name.startsWith('.')))
    throw optionError('name', `${quote(name)} cannot be the name of a case`);
  const problem = await problemToAddTo(scope, options);
  const { rules, folderApart: casesFolder = problem.casesFolder } = problem;
  // What can be refused is refused before anybody types.
  placeCase(casesFolder, name);
  const fromFile = options.answer === undefined ? undefined : await readAnswer(scope, options);
  const input = await readGiven(scope, 'input', options.input);
  const answer = fromFile ?? (await readAnswer(scope, options));
  if (input.length === 0 && !answer) throw new UserError('cases', 'the input is empty, so no case was added');
  scope.signal.throwIfAborted();

  const isNew = !isFolder(casesFolder);
  const place = placeCase(casesFolder, name);
  const clean = (bytes: Buffer): Buffer => (rules.rawCases ? bytes : withFinalNewline(cleanText(bytes)));
  await writeCase(scope.workspace.root, place, clean(input), answer && clean(answer));
  if (isNew) scope.warn(`there was no ${casesFolder}, so it was made`);
  const { fault } = await loadCase(caseOfFile(place.input), problem, scope.toolbox, scope.signal);
  if (fault !== undefined) scope.warn(fault);
  return {
    schema: 1,
    problem: rules.name,
    case: place.name,
    input: scope.display(place.input),
    answer: answer && scope.display(place.answer),
  };
}
