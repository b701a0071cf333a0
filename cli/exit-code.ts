export const ExitCode = {
  ok: 0,
  /** A solution failed, is not safe to submit, or regressed. */
  failed: 1,
  /** Bad usage or configuration, a judge error, or nothing ran. */
  error: 2,
  interrupted: 130,
} as const;

export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];

export const EXIT_CODE_FOR = {
  passed: ExitCode.ok,
  failed: ExitCode.failed,
  unjudged: ExitCode.error,
} as const;
