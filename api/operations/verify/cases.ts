// The checks of a package's cases, which need no submission.
import type { Check } from '../../../common/checklist.ts';
import { groupBy, uniqueBy } from '../../../common/collections.ts';
import { cleanInput } from '../../../common/text/clean-text.ts';
import { plural } from '../../../common/text/wording.ts';
import { hashBytes } from '../../../model/content.ts';
import { isChecker } from '../../../model/problem/tool-spec.ts';
import { realPath } from '../../../runner/system/files.ts';
import { loadCase } from '../../../runner/workspace/cases/case.ts';
import { kindOf } from '../../../scorer/kinds.ts';
import { checksOf, type FileCase, type Subject } from './subject.ts';
import type { Validators } from './validators.ts';

export async function checkInputs(subject: Subject, validators: Validators): Promise<Check[]> {
  const { cases, problem, scope } = subject;
  const faults = await subject.gather(cases, async (ref) => {
    const { fault } = await loadCase(
      { ...ref, shownAs: subject.nameOf(ref.input) },
      problem,
      scope.toolbox,
      scope.signal,
    );
    return fault === undefined ? [] : [subject.reword(fault)];
  });
  const doubts = [
    ...(validators.checksInputs ? [] : ['no input validator checks them']),
    ...(cases.every(({ name }) => name.startsWith('sample/')) ? ['there are none but the samples'] : []),
  ];
  const passed = validators.checksInputs && `${plural(cases.length, 'input')} valid`;
  return checksOf('inputs', { faults, doubts }, passed);
}

async function findInAnswer(
  subject: Subject,
  validators: Validators,
  { name, input, answer }: FileCase,
): Promise<{ isFault: boolean; message: string }[]> {
  const { scorer } = subject.problem.rules;
  if (answer === null) {
    const isNeeded = isChecker(scorer) ? scorer.needsAnswer : kindOf(scorer).comparesWithAnswer;
    return isNeeded ? [{ isFault: true, message: `${subject.nameOf(input)} has no answer` }] : [];
  }
  if (!validators.judgesAnswers && !validators.checksAnswers) return [];
  const judged = { name, input: subject.read(input), answer: subject.read(answer) };
  const fault = await validators.answerFault(judged);
  if (fault !== undefined)
    return [{ isFault: true, message: `${subject.nameOf(answer)} is not a valid answer: ${fault}` }];
  if (!validators.judgesAnswers) return [];
  const { verdict, message = '' } = await validators.judge(judged, judged.answer);
  const isFault = subject.converted.claims.answersAreOutputs === 'all' || name.startsWith('sample/');
  return verdict === 'AC'
    ? []
    : [{ isFault, message: `${subject.nameOf(answer)} gets ${verdict} as an output: ${message}` }];
}

export async function checkAnswers(subject: Subject, validators: Validators): Promise<Check[]> {
  const found = await subject.gather(subject.cases, (ref) => findInAnswer(subject, validators, ref));
  const messages = (isFault: boolean): string[] =>
    found.filter((own) => own.isFault === isFault).map(({ message }) => subject.reword(message));
  const isChecked = validators.checksAnswers || validators.judgesAnswers;
  const passed = isChecked && found.length === 0 && `${plural(subject.cases.length, 'answer')} valid`;
  return checksOf('answers', { faults: messages(true), doubts: messages(false) }, passed);
}

/**
 * The sets of cases with the same input. Links and the repeats that generators.yaml asks for are deliberate, and so is
 * a case that is in several scored groups.
 */
export function findDuplicates(subject: Subject): FileCase[][] {
  const { rules } = subject.problem;
  const repeats = new Set(subject.converted.claims.repeats);
  const own = uniqueBy(
    subject.cases.filter(({ name }) => !repeats.has(name)),
    ({ input }) => realPath(subject.pathOf(input)),
  );
  const members = rules.groups?.map(({ cases }) => new Set(cases));
  const keyOf = ({ name, input }: FileCase): string => {
    const groups = members?.map((cases) => cases.has(name));
    const bytes = subject.read(input);
    return JSON.stringify([hashBytes(rules.rawCases ? bytes : cleanInput(bytes)), groups]);
  };
  return [...groupBy(own, keyOf).values()].filter(({ length }) => length > 1);
}
