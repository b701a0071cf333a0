import type { Language } from './language.ts';

/** The file in which the compiler lists every header that it read. */
export const DEPENDENCY_FILE = 'dependencies.d';

const OUTPUTS = ['-o', '{binary}', '-MD', '-MF', DEPENDENCY_FILE];
// More optimisation than -Og removes faulty accesses whose result is unused, and less is far slower.
const SANITIZERS = ['-Og', '-g', '-fsanitize=address,undefined', '-fno-sanitize-recover=all'];
// The environment is also the third argument of main.
const READS_VARIABLES = /getenv|environ\b|\benvp\b|\bmain\s*\([^,)]*,[^,)]*,/i;

export const c: Language = {
  id: 'c',
  name: 'C',
  extensions: ['.c'],
  install: 'sudo apt install gcc',
  flags: ['-O2', '-std=gnu17', '-DONLINE_JUDGE'],
  build: ['gcc', '{flags}', '{source}', ...OUTPUTS, '-lm', '-pthread'],
  run: ['{binary}'],
  readsVariables: READS_VARIABLES,
  hasIncludes: true,
  compilesTogether: true,
  sanitizerFlags: SANITIZERS,
  searchVariables: ['CPATH', 'C_INCLUDE_PATH'],
};

export const cpp: Language = {
  id: 'cpp',
  name: 'C++',
  extensions: ['.cpp', '.cc', '.cxx', '.c++', '.C'],
  install: 'sudo apt install g++',
  flags: ['-O2', '-std=gnu++20', '-DONLINE_JUDGE'],
  build: ['g++', '{flags}', '{source}', ...OUTPUTS, '-pthread'],
  run: ['{binary}'],
  readsVariables: READS_VARIABLES,
  hasIncludes: true,
  compilesTogether: true,
  sanitizerFlags: [
    ...SANITIZERS,
    '-D_GLIBCXX_DEBUG',
    '-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG',
  ],
  searchVariables: ['CPATH', 'CPLUS_INCLUDE_PATH'],
};
