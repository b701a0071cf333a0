// Recognises a crashed checker by what its runtime prints. The exit code cannot tell: most runtimes crash with 1 or 2,
// which are also verdicts.

const UNCAUGHT_ERRORS = [
  /^Traceback \(most recent call last\)/m,
  /^Exception in thread "/m,
  /^Node\.js v\d/m,
  /^thread '.*'.* panicked at/m,
  /^goroutine \d+ \[running\]/m,
  /^(\[ERROR\] FATAL )?unhandled exception\b/im,
  /^\S+:\d+:in [`'].* \([\w:]+\)$/m,
  /^(PHP )?Fatal error: /m,
];

const CANNOT_GO_ON = [
  /^\s*File ".*", line \d+\n(.*\n){0,3}(Syntax|Indentation|Tab)Error: /m,
  /^\S*(python|pypy)[\d.]*: (can't open file|No module named)/m,
  /^Error(: (Could not find or load main|Unable to (access jarfile|initialize main)|Invalid or corrupt jarfile|Main method not|LinkageError|compilation failed)| occurred during initialization of)/im,
  /^no main manifest attribute/m,
  /^\S+: (line )?\d+: (syntax error|.*(: not found|command not found|unbound variable|parameter not set|Bad substitution|cannot open .*\.sh))/im,
  /^\S+:\d+: syntax error|\((Load|Syntax)Error\)$/m,
  /(compilation aborted|due to compilation errors|^Can't locate \S+ in @INC)/m,
  /^(PHP )?Parse error: /m,
  /ERROR: \w+Sanitizer/,
];

const FAILED_ASSERTION = /AssertionError|\bassertion (`.*` )?failed/;
// A shell's codes for a command that it cannot run, and for one that SIGILL, SIGABRT, SIGBUS, SIGFPE, SIGKILL or SIGSEGV ended.
const SHELL_CODES = [126, 127, 132, 134, 135, 136, 137, 139];

/** Whether a checker failed for a reason that no output could have caused, such as a syntax error. */
export function couldNotRun(code: number, stderr: string): boolean {
  return SHELL_CODES.includes(code) || CANNOT_GO_ON.some((pattern) => pattern.test(stderr));
}

export function hasCrashed(code: number, stderr: string, { mayAssert }: { mayAssert: boolean }): boolean {
  if (couldNotRun(code, stderr)) return true;
  return (
    UNCAUGHT_ERRORS.some((pattern) => pattern.test(stderr)) && !(mayAssert && FAILED_ASSERTION.test(stderr))
  );
}
