// Tries each thing that judging depends on, for real.
import { mapLimited } from '../../../common/async/map-limited.ts';
import type { Check } from '../../../common/checklist.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { formatBytes } from '../../../common/text/units.ts';
import { plural } from '../../../common/text/wording.ts';
import { historyFile, openHistory } from '../../../runner/history/history.ts';
import { baseEnvironment } from '../../../runner/process/environment.ts';
import { executableVersion, findExecutable, whyNotFound } from '../../../runner/process/find-executable.ts';
import { forThisSystem } from '../../../runner/process/install-hint.ts';
import { plainLauncher } from '../../../runner/process/launchers/plain.ts';
import { SandboxLauncher } from '../../../runner/process/launchers/sandbox.ts';
import { SupervisedLauncher } from '../../../runner/process/launchers/supervised.ts';
import { timeProbe } from '../../../runner/process/speed-probe.ts';
import { compileSupervisor } from '../../../runner/process/supervisor/compile.ts';
import { executableNames } from '../../../runner/programs/build/builder.ts';
import type { Language } from '../../../runner/programs/languages/language.ts';
import { statOf } from '../../../runner/system/files.ts';
import { type Host, temporaryFolder } from '../../../runner/system/host.ts';
import { physicalCores, thisMachine } from '../../../runner/system/machine.ts';
import type { Workspace } from '../../../runner/workspace/workspace.ts';

const TIMED_RUNS = 60;

const NOISY_SPREAD = 0.1;

async function checkToolchain(language: Language, host: Host): Promise<Check> {
  const env = baseEnvironment('inherited', host);
  const launcher = plainLauncher(temporaryFolder(host));
  const versions: string[] = [];
  for (const name of executableNames(language)) {
    const tool = await findExecutable(name, host);
    if (!tool)
      return {
        name: language.name,
        status: 'warn',
        message: `${name} ${await whyNotFound(name, host)}. Install it: ${forThisSystem(language.install, host)}`,
      };
    versions.push(await executableVersion(tool, { launcher, env }, new AbortController().signal));
  }
  return { name: language.name, status: 'pass', message: versions.join('; ') };
}

async function orExplained(
  name: string,
  status: Check['status'],
  attempt: () => string | Promise<string>,
): Promise<Check> {
  try {
    return { name, status: 'pass', message: await attempt() };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { name, status, message: `${error.message}. ${error.hint ?? ''}`.trim() };
  }
}

async function checkNoise(supervisor: string, temporary: string, jobs: number): Promise<Check> {
  const launcher = new SupervisedLauncher(supervisor, temporary);
  const timeOne = (): Promise<number> => timeProbe(supervisor, launcher, new AbortController().signal);
  const measured = await mapLimited(Array.from({ length: Math.max(TIMED_RUNS, jobs) }), jobs, timeOne);
  await launcher.close();
  const times = measured.toSorted((left, right) => left - right);
  const at = (fraction: number): number => times[Math.round(fraction * (times.length - 1))] ?? 0;
  const spread = (at(0.9) - at(0.1)) / at(0.5);
  const message = `the same work took ${at(0.1).toFixed(0)} to ${at(0.9).toFixed(0)} ms (a spread of ${(spread * 100).toFixed(0)}%) with ${plural(jobs, 'job')} at a time`;
  if (spread <= NOISY_SPREAD) return { name: 'timing noise', status: 'pass', message };
  return {
    name: 'timing noise',
    status: 'warn',
    message: `${message}. Close other programs or lower -j; compare will need more cases.`,
  };
}

function describeHistory(workspace: Workspace): string {
  const size = statOf(historyFile(workspace))?.size;
  if (size === undefined) return 'none yet';
  const { database } = openHistory(workspace, 'read');
  try {
    database.checkIntegrity();
    return `intact, ${formatBytes(size)}`;
  } finally {
    database.close();
  }
}

export async function checkMachine(workspace: Workspace): Promise<Check[]> {
  const { cpu, system, memoryGiB } = thisMachine();
  const supervisor = await compileSupervisor(workspace);
  const temporary = temporaryFolder(workspace);
  const isBuilt = 'path' in supervisor;
  const trySandbox = async (): Promise<string> => {
    if (!isBuilt) throw new UserError('system', '--sandbox needs the supervisor');
    await SandboxLauncher.open(workspace, supervisor.path, []);
    return 'bubblewrap starts';
  };
  return [
    {
      name: 'machine',
      status: 'pass',
      message: `${cpu}, ${plural(physicalCores(), 'core')}, ${memoryGiB} GiB, ${system}`,
    },
    ...(await Promise.all(workspace.languages.map((language) => checkToolchain(language, workspace)))),
    isBuilt
      ? { name: 'supervisor', status: 'pass', message: 'built: CPU time and memory are measured' }
      : {
          name: 'supervisor',
          status: 'warn',
          message: `only wall time is measured, as ${supervisor.missing}`,
        },
    await orExplained('sandbox', 'warn', trySandbox),
    isBuilt
      ? await checkNoise(supervisor.path, temporary, workspace.jobs)
      : { name: 'timing noise', status: 'skip', message: 'it needs the supervisor' },
    await orExplained('history', 'fail', () => describeHistory(workspace)),
  ];
}
