// JUnit XML for `verify`: a suite for each package, and a test for each check and each submission.
import { groupBy, sum } from '../../common/collections.ts';
import type { VerifyDocument } from '../json/types/documents.ts';
import type { VerifiedPackageJson, VerifiedSubmissionJson } from '../json/types/verification.ts';
import { renderSuites, type TestCase } from './junit.ts';

function testOfSubmission({ name, status, actual, message, results }: VerifiedSubmissionJson): TestCase {
  const test = { name, seconds: sum(results.map(({ timeMs }) => timeMs)) / 1000 };
  if (status === 'pass') return test;
  return {
    ...test,
    fault: { kind: status === 'fail' ? 'failure' : 'skipped', type: actual ?? 'not run', message },
  };
}

function testsOfChecks({ checks }: VerifiedPackageJson): TestCase[] {
  return [...groupBy(checks, ({ name }) => name)].map(([name, own]) => {
    const textOf = (wanted: string): string =>
      own
        .filter(({ status }) => status === wanted)
        .map(({ message }) => message)
        .join('\n');
    const text = textOf('fail');
    const fault = { kind: 'failure', type: 'fault', message: text.split('\n')[0] ?? '', text } as const;
    return { name, seconds: 0, stderr: textOf('warn'), ...(text && { fault }) };
  });
}

export function renderVerificationJunit({ packages, unverified }: VerifyDocument): string {
  const interrupted = { kind: 'error', type: 'incomplete', message: 'the command was interrupted' } as const;
  return renderSuites([
    ...packages.map((own) => ({
      name: own.name,
      tests: [...testsOfChecks(own), ...own.submissions.map(testOfSubmission)],
    })),
    ...unverified.map((name) => ({ name, tests: [{ name: 'completion', seconds: 0, fault: interrupted }] })),
  ]);
}
