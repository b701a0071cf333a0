// The tests that a package has for its validator and its checker.
import { noteOn } from '../../draft.ts';
import { type Tree, withCleanText } from '../../sources/tree.ts';
import type { ValidatorTest, Verification } from '../../verification.ts';
import type { Descriptor } from './descriptor.ts';

export function readToolTests(
  tree: Tree,
  { validatorTests, checkerTests }: Descriptor,
): Pick<Verification, 'tests' | 'files' | 'omissions'> {
  const placeOf = (file: string): string => `tools/${file}`;
  const declared: ValidatorTest[] = [
    ...validatorTests.map(({ name, input, verdict }) => ({
      name,
      isValid: verdict === 'valid',
      input: placeOf(input),
    })),
    // A checker that is to fail on a test does so for the jury's answer, which is no verdict on the output.
    ...checkerTests
      .filter(({ verdict }) => verdict !== 'crashed')
      .map(({ name, input, output, answer, verdict }) => ({
        name,
        isValid: verdict === 'ok',
        isForChecker: true as const,
        input: placeOf(input),
        output: placeOf(output),
        answer: placeOf(answer),
      })),
  ];
  const filesOf = ({ input, output, answer }: ValidatorTest): string[] => [
    input,
    output ?? input,
    answer ?? input,
  ];
  const used = new Set(declared.flatMap(filesOf));
  const files: Tree = new Map(
    [...tree].flatMap(([name, file]) =>
      used.has(placeOf(name)) ? [[placeOf(name), withCleanText(file)]] : [],
    ),
  );
  const isShipped = (test: ValidatorTest): boolean => filesOf(test).every((file) => files.has(file));
  const missing = declared.filter((test) => !isShipped(test)).map(({ name }) => name);
  return {
    tests: declared.filter(isShipped),
    files,
    omissions: noteOn('the package lacks the files of', missing),
  };
}
