import * as path from 'node:path';
import type { BundleFindings } from '../../analysis/findings.ts';
import { UserError } from '../../common/errors/user-error.ts';
import { formatBytes } from '../../common/text/units.ts';
import { versionId } from '../../common/text/version-id.ts';
import { bundleDocument } from '../../reports/json/files.ts';
import { firstError } from '../../runner/programs/build/log.ts';
import { overwriteFile } from '../../runner/system/files.ts';
import { removeLeftovers } from '../../runner/system/leftovers.ts';
import {
  type Entry,
  libraryAccess,
  unwrittenSettings,
  withValuesWritten,
} from '../../runner/workspace/solutions/entry.ts';
import { makeBundle } from '../../runner/workspace/submission/bundle.ts';
import { checkDestination } from '../../runner/workspace/submission/destination.ts';
import { partitionLibraries } from '../../runner/workspace/submission/partition-libraries.ts';
import { type Checked, onlySolution } from '../options/index.ts';
import { loadOneSolution } from '../plan/solutions.ts';
import { loadKnownSolution } from '../queries/stored/stored-runs.ts';
import { openExecutor } from '../scope/executors.ts';
import type { Scope } from '../scope/scope.ts';
import { asSubmitted } from './validate/plan.ts';
import { describeLacking } from './validate/submission.ts';

const LACKS_MAIN = /undefined reference to .main'|"_main", referenced/;

async function checkCompiles(scope: Scope, entry: Entry, lacking: string | undefined): Promise<void> {
  const executor = await openExecutor(scope, { jobs: 1 }, [entry], undefined);
  const result = await executor.build(entry.setup.build, { kind: 'exact' }, entry.contents, scope.signal);
  if (result.status === 'unavailable') scope.warn(`the bundle was not compiled: ${result.reason}`);
  // The judge may add a main function of its own.
  if (result.status === 'failed' && !LACKS_MAIN.test(result.log))
    throw new UserError(
      'build',
      `the bundle of ${entry.solution} does not compile: ${firstError(result.log)}`,
      lacking ?? /^hint: (.*)/m.exec(result.log)?.[1],
    );
}

export const toJson = bundleDocument;

export async function perform(scope: Scope, options: Checked<'bundle'>): Promise<BundleFindings> {
  const solution = withValuesWritten(
    (options.problem ?? options.cases ?? options.sandbox) === undefined
      ? await loadKnownSolution(scope, onlySolution(options))
      : await loadOneSolution(scope, { ...options, bringsInput: true }),
  );
  const { version, problem } = solution;
  const target = options.out === undefined || options.out === '-' ? undefined : scope.resolve(options.out);
  const forJudge = partitionLibraries(solution, libraryAccess(scope.workspace, solution, options));
  const { bytes, files } = await makeBundle(forJudge.solution, target);
  if (target !== undefined) checkDestination(target, solution, bytes);
  await checkCompiles(
    scope,
    asSubmitted(scope.workspace, solution, { forJudge, bytes }, options, [], false),
    describeLacking(forJudge),
  );
  if (target !== undefined) {
    removeLeftovers(path.dirname(target));
    overwriteFile(target, bytes);
  }

  const limitBytes = problem.sourceLimitBytes;
  if (bytes.length > limitBytes)
    scope.warn(
      `the bundle is ${formatBytes(bytes.length)}, above the limit of ${formatBytes(limitBytes)} (source_limit)`,
    );
  const params = unwrittenSettings(solution);
  if (params.length > 0)
    scope.warn(
      `it runs here with ${params.join(' ')}. The contest sets no parameters: write the values into the source`,
    );
  return {
    version: versionId(version.hash),
    bytes,
    files: files.map((file) => scope.display(file)),
    out: target === undefined ? null : scope.display(target),
    limitBytes,
  };
}
