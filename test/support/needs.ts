import { describe } from 'vitest';
import { programOnPath } from './programs.ts';

const PACKAGES = {
  gcc: 'gcc',
  'g++': 'g++',
  javac: 'default-jdk-headless',
  python3: 'python3',
  rustc: 'rustc',
  cargo: 'cargo',
  go: 'golang-go',
  kotlinc: 'kotlin',
  mcs: 'mono-mcs',
  pypy3: 'pypy3',
  'clang++': 'clang libc++-dev libc++abi-dev',
  bwrap: 'bubblewrap',
  chromium: 'chromium',
  'firefox-esr': 'firefox-esr',
  git: 'git',
  script: 'bsdutils',
  'redis-server': 'redis-server',
  openssl: 'openssl',
};

export type Program = keyof typeof PACKAGES;

/** A group of tests that is skipped, saying what to install, when a program is missing. */
export function describeWith(programs: Program[], name: string, body: () => void) {
  const missing = programs.filter((program) => !programOnPath(program));
  const install = `sudo apt install ${missing.map((program) => PACKAGES[program]).join(' ')}`;
  describe.skipIf(missing.length > 0)(
    missing.length > 0 ? `${name} [needs ${missing.join(', ')}: ${install}]` : name,
    body,
  );
}
