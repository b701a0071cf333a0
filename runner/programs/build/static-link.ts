// A tool is not timed, so it may be linked statically, which spares it loading its libraries at each start.
import { memoise } from '../../../common/memoise.ts';
import type { BuildSpec } from '../../../model/build-spec.ts';
import { DEPENDENCY_FILE } from '../languages/c-family.ts';

const STATIC_FLAGS = [
  '-static',
  // The linker warns of each function that needs a shared library all the same, such as dlopen.
  '-Wl,--fatal-warnings',
  // Before glibc 2.34, a program with threads would otherwise link and then crash.
  '-Wl,--whole-archive,-lpthread,--no-whole-archive',
];

/** It never leaves this machine, and is no part of a scorer's identity. */
export interface LocalSpec extends BuildSpec {
  /** Added to the build command, unless it then fails. */
  optionalFlags?: string[];
}

/** The same object each time, as the builder caches by it. A custom build command is left as it is. */
export const preferStatic = memoise((spec: BuildSpec): LocalSpec =>
  process.platform === 'linux' && spec.build.includes(DEPENDENCY_FILE)
    ? { ...spec, optionalFlags: STATIC_FLAGS }
    : spec,
);
