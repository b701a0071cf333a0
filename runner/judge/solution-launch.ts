// How a job's solution is started: its command, its environment and its limits.
import { NO_BYTES } from '../../common/bytes.ts';
import { type Contents, lazyBytesOf } from '../../model/content.ts';
import { isHashed } from '../../model/runs/params.ts';
import { baseEnvironment, type Exposure, variablesNamed } from '../process/environment.ts';
import { type Launch, OWN_FOLDER } from '../process/launcher.ts';
import { killLimits, relaxForSanitizers } from '../process/limits.ts';
import type { BuiltProgram } from '../programs/build/builder.ts';
import { withMemory } from '../programs/build/memory.ts';
import type { Host, Variables } from '../system/host.ts';
import { physicalCores } from '../system/machine.ts';
import { SANITIZER_ENVIRONMENT } from './diagnosis/sanitizer-report.ts';
import type { Job } from './executor.ts';

const BEST_OUTPUT = 'arbiter-best-output';
const SHARED_KEYS = ['build', 'limits', 'repeat', 'asContest'] as const;

/** Suspends the program that it becomes. $1 and $2 are the seconds before the pause and within it. */
const PAUSE = '(sleep "$1" && kill -STOP $$ && sleep "$2"; kill -CONT $$) <&- >&- 2>&- & shift 2; exec "$@"';

export function limitsOf({ build, limits }: Job): Job['limits'] {
  return build.sanitize ? relaxForSanitizers(limits) : limits;
}

function withPause(command: string[], pause: Job['pause']): string[] {
  if (!pause) return command;
  return [
    '/bin/sh',
    '-c',
    PAUSE,
    'sh',
    ...[pause.afterMs, pause.forMs].map((ms) => (ms / 1000).toFixed(3)),
    ...command,
  ];
}

export class SolutionLaunches {
  readonly #jobsPerCore: number;
  readonly #usualVariables: Variables;
  readonly #contestVariables: Variables;
  /** What a run's last job had in common with its others, keyed by the run's parameters. */
  readonly #shared = new WeakMap<Job['params'], { job: Job; launch: Launch }>();

  constructor(host: Host, exposure: Exposure, slots: number) {
    this.#jobsPerCore = Math.ceil(slots / physicalCores());
    this.#usualVariables = baseEnvironment(exposure, host);
    this.#contestVariables = baseEnvironment(exposure === 'sandbox' ? 'sandbox' : 'contest', host);
  }

  /** The launch has no input yet. */
  launchOf(job: Job, program: BuiltProgram, contents: Contents): Launch {
    const shared = this.#sharedBy(job, program);
    const launch = { ...shared, command: withPause(shared.command, job.pause), outputs: job.keepFiles ?? [] };
    if (job.asContest) return launch;
    launch.caseEnv = { ARBITER_CASE: job.case };
    if (job.bestOutput === undefined) return launch;
    launch.caseEnv.ARBITER_BEST_OUTPUT = `${OWN_FOLDER}/${BEST_OUTPUT}`;
    return { ...launch, writableFiles: { [BEST_OUTPUT]: lazyBytesOf(contents, job.bestOutput) } };
  }

  #sharedBy(job: Job, { command, reads, folder = '' }: BuiltProgram): Launch {
    const last = this.#shared.get(job.params);
    if (last && SHARED_KEYS.every((key) => last.job[key] === job[key])) return last.launch;
    const limits = limitsOf(job);
    const launch = {
      command: command.map((word) => withMemory(word, limits.memoryBytes)),
      env: this.#variablesOf(job, folder),
      input: NO_BYTES,
      limits: killLimits(limits, this.#jobsPerCore),
      reads,
    };
    this.#shared.set(job.params, { job, launch });
    return launch;
  }

  #variablesOf({ asContest, build, limits, params, withheld = [], repeat }: Job, folder: string): Variables {
    const runtime: Variables = build.sanitize ? { ...SANITIZER_ENVIRONMENT } : {};
    for (const [name, value] of Object.entries(build.variables ?? {}))
      runtime[name] = withMemory(value, limits.memoryBytes).replaceAll('{dir}', () => folder);
    if (asContest) return { ...this.#contestVariables, ...runtime };
    const ours = {
      // Solutions that use all their time must see the contest's limit, not the one relaxed for sanitizers.
      ARBITER_TIME_LIMIT_MS: String(Math.floor(limits.timeMs)),
      ARBITER_TIME_SCALE: String(limits.timeScale ?? 1),
      ARBITER_REPEAT: String(repeat),
    };
    const inherited = variablesNamed(this.#usualVariables, (name) => !withheld.includes(name));
    const given = Object.entries(params).filter(([, value]) => !isHashed(value));
    return { ...inherited, ...runtime, ...Object.fromEntries(given), ...ours };
  }
}
