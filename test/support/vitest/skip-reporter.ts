import type { Reporter, TestModule } from 'vitest/node';

/** Names each skipped test. With NO_SKIPS set, any skip fails the suite. */
export default class SkipReporter implements Reporter {
  onTestRunEnd(modules: readonly TestModule[]) {
    const skipped = modules.flatMap((module) => [...module.children.allTests('skipped')]);
    const shown = process.env.NO_SKIPS
      ? skipped
      : skipped.filter(({ fullName }) => fullName.includes('[needs '));
    for (const { fullName } of shown) process.stdout.write(`skipped: ${fullName}\n`);
    if (process.env.NO_SKIPS && skipped.length > 0) process.exitCode = 1;
  }
}
