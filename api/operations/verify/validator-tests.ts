// Whether the validators reject what they should: the package's own tests of them, and some that fit any problem.
import type { Check } from '../../../common/checklist.ts';
import { plural } from '../../../common/text/wording.ts';
import type { ValidatorTest } from '../../../import/verification.ts';
import { isFile, statOf } from '../../../runner/system/files.ts';
import { checksOf, type FileCase, type Subject } from './subject.ts';
import type { Validators } from './validators.ts';

const JUNK = Buffer.from('\x01\xFE?~ junk \x7F\xC3(\n', 'latin1');
const FIRST_NUMBER = /^[1-9]\d{0,8}(?=\s)/;

/** Ways to spoil a valid input. One that does not apply leaves the input as it is. */
const SPOILERS: Record<string, (input: string) => string> = {
  'a line of junk added': (input) => input + JUNK.toString('latin1'),
  'a space before its first line end': (input) => input.replace('\n', ' \n'),
  'a zero before its first number': (input) => input.replace(FIRST_NUMBER, '0$&'),
  '30 digits added to its first number': (input) => input.replace(FIRST_NUMBER, `$&${'9'.repeat(30)}`),
};

interface Finding {
  message: string;
  /** Set if a validator that could not be run here may reject the file. */
  isDoubt?: boolean;
}

async function runTest(
  subject: Subject,
  validators: Validators,
  test: ValidatorTest,
): Promise<Finding | undefined> {
  const { name, isValid, input, answer, output } = test;
  const { unusedValidators, claims } = subject.converted;
  const missing = [input, answer, output].find((file) => file !== undefined && !isFile(subject.pathOf(file)));
  if (missing !== undefined)
    return { message: `${subject.nameOf(input)} lacks its .${missing.split('.').at(-1)} file` };
  const invalid = (file: string, kind: string, fault: string): Finding => ({
    message: `${subject.nameOf(file)} is not a valid ${kind}: ${fault}`,
  });
  const accepted = (file: string, kind: string, isDoubt = false): Finding => ({
    message: `${subject.nameOf(file)} is declared invalid, and passes as an ${kind}`,
    isDoubt,
  });

  const inputFault = test.isForChecker ? undefined : await validators.inputFault(name, subject.read(input));
  if (answer === undefined && !isValid)
    return inputFault === undefined ? accepted(input, 'input', unusedValidators.length > 0) : undefined;
  if (inputFault !== undefined) return invalid(input, 'input', inputFault);
  if (answer === undefined) return undefined;

  const judged = { name, input: subject.read(input), answer: subject.read(answer) };
  const answerFault = await validators.answerFault(judged);
  if (output === undefined && !isValid) {
    const isOutput = validators.checksOutputs && claims.answersAreOutputs !== 'none';
    const isRejected =
      answerFault !== undefined ||
      (isOutput && (await validators.judge(judged, judged.answer, true)).verdict !== 'AC');
    return isRejected
      ? undefined
      : accepted(answer, 'answer', claims.lacksAnswerValidator || !validators.checksAnswers);
  }
  if (answerFault !== undefined) return invalid(answer, 'answer', answerFault);
  if (output === undefined || !validators.checksOutputs) return undefined;

  const { verdict, message = '' } = await validators.judge(judged, subject.read(output));
  if (verdict === 'JE') return { message: `${subject.nameOf(output)} cannot be judged: ${message}` };
  if (isValid) return verdict === 'AC' ? undefined : invalid(output, 'output', message);
  return verdict === 'AC' ? accepted(output, 'output') : undefined;
}

/** Runs the tests that the package declares for its validators. */
export async function runDeclaredTests(
  subject: Subject,
  validators: Validators,
): Promise<{ faults: string[]; doubts: string[] }> {
  const found = await subject.gather(subject.converted.claims.tests, async (test) => {
    const finding = await runTest(subject, validators, test);
    return finding ? [{ ...finding, message: subject.reword(finding.message) }] : [];
  });
  return {
    faults: found.filter(({ isDoubt }) => !isDoubt).map(({ message }) => message),
    doubts: found
      .filter(({ isDoubt }) => isDoubt)
      .map(({ message }) => `${message}, though the validator that is to reject it may not have run`),
  };
}

async function spoilInput(subject: Subject, validators: Validators, ref: FileCase): Promise<string[]> {
  const input = subject.read(ref.input).toString('latin1');
  const passes = async (text: string): Promise<boolean> =>
    (await validators.inputFault(ref.name, Buffer.from(text, 'latin1'))) === undefined;
  const lax = subject.converted.validatorFiles.map((file) => subject.nameOf(file)).join(' and ');
  if (await passes(JUNK.toString('latin1'))) return [`junk passes as an input, by ${lax}`];
  const accepted = await subject.gather(Object.entries(SPOILERS), async ([how, spoil]) =>
    spoil(input) !== input && (await passes(spoil(input))) ? [how] : [],
  );
  return accepted.map((how) => `${subject.nameOf(ref.input)} is still valid with ${how}, by ${lax}`);
}

async function spoilOutput(
  subject: Subject,
  validators: Validators,
  { name, input, answer }: FileCase,
): Promise<{ faults: string[]; doubts: string[] }> {
  const judged = {
    name,
    input: subject.read(input),
    answer: answer === null ? Buffer.alloc(0) : subject.read(answer),
  };
  const { verdict, score, message } = await validators.judge(judged, JUNK);
  const where = subject.nameOf(input);
  return {
    faults: verdict === 'AC' && score !== 0 ? [`junk passes as the output for ${where}`] : [],
    doubts:
      verdict === 'JE'
        ? [subject.reword(`junk as the output for ${where} cannot be judged: ${message}`)]
        : [],
  };
}

export async function checkValidators(subject: Subject, validators: Validators): Promise<Check[]> {
  const { faults, doubts } = await runDeclaredTests(subject, validators);
  const sizeOf = ({ input }: FileCase): number => statOf(subject.pathOf(input))?.size ?? 0;
  const sample = subject.cases.find((ref) => sizeOf(ref) > 0) ?? subject.cases[0];
  if (sample && validators.checksInputs) doubts.push(...(await spoilInput(subject, validators, sample)));
  if (sample && validators.hasChecker) {
    const found = await spoilOutput(subject, validators, sample);
    faults.push(...found.faults);
    doubts.push(...found.doubts);
  }
  const count = subject.converted.claims.tests.length;
  const passed =
    count > 0 ? `${plural(count, 'declared test')} run` : validators.checksInputs && 'they reject junk';
  return checksOf('validators', { faults, doubts }, (count > 0 || doubts.length === 0) && passed);
}
