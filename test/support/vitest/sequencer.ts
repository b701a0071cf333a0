import { BaseSequencer, type TestSpecification } from 'vitest/node';

const LONGEST = [
  'contest-days',
  'messy-days',
  'queue/faults',
  'queue/queue',
  'building/building',
  'installing/desktop',
  'comparing/tune',
  'building/runtimes',
  'submitting/isolation',
];

/** Starts the longest files first, so that none is left to run alone. A fresh clone has no durations to go by. */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    // oxlint-disable-next-line unicorn/no-array-sort -- it is no array's method
    const sorted = await super.sort(files);
    const longest = LONGEST.flatMap((name) =>
      sorted.filter((file) => file.moduleId.endsWith(`/${name}.test.ts`)),
    );
    return [...new Set([...longest, ...sorted])];
  }
}
