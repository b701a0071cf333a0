import type { Host, Variables } from '../system/host.ts';

/**
 * What a program sees of the environment that arbiter was given.
 * - `inherited`: all of it, apart from arbiter's own variables and the desktop's language and colours.
 * - `contest`: only what a toolchain needs, so that no variable can act as a parameter.
 * - `sandbox`: none of it.
 */
export type Exposure = 'inherited' | 'contest' | 'sandbox';

const TOOLCHAIN_VARIABLES = /^(PATH|HOME|TMPDIR|JAVA_HOME|(DY)?LD_LIBRARY_PATH|SDKROOT|GOROOT|GOCACHE)$/;
/** Desktop settings that change how programs print, and that no judge has. */
const DESKTOP_VARIABLES =
  /^(LANG|LANGUAGE|LC_\w+|FORCE_COLOR|CLICOLOR(_FORCE)?|PY(THON)?_COLORS|GCC_COLORS|CARGO_TERM_COLOR|PYTHON(IOENCODING|UTF8|INSPECT))$/;
// With any other encoding, the JVM cannot open a path that has Korean or Japanese in it.
const LOCALE = { LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' };
export const SYSTEM_PATH = ['/usr/local/bin', '/usr/bin', '/bin'];

export function isForToolchain(name: string): boolean {
  return TOOLCHAIN_VARIABLES.test(name);
}

export function baseEnvironment(exposure: Exposure, host: Host): Variables {
  if (exposure === 'sandbox') return { PATH: SYSTEM_PATH.join(':'), HOME: '/tmp', ...LOCALE };
  const isShown = (name: string): boolean =>
    exposure === 'inherited'
      ? !name.startsWith('ARBITER_') && !DESKTOP_VARIABLES.test(name)
      : isForToolchain(name);
  return { ...variablesNamed(host.env, isShown), ...LOCALE };
}

export function variablesNamed(env: Variables, isKept: (name: string) => boolean): Variables {
  return Object.fromEntries(Object.entries(env).filter(([name]) => isKept(name)));
}
