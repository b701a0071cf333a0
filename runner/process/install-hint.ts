// Install hints are written for Debian, and translated on the machine that lacks the program.
import type { Host } from '../system/host.ts';
import { findOnPath } from './find-executable.ts';

const COMMANDS = {
  dnf: 'sudo dnf install',
  pacman: 'sudo pacman -S',
  zypper: 'sudo zypper install',
  apk: 'sudo apk add',
  brew: 'brew install',
};
type Manager = keyof typeof COMMANDS;

/** Package names that differ from Debian's, keyed by Debian's. */
const PACKAGES: Record<string, Partial<Record<Manager, string>>> = {
  gcc: { apk: 'build-base' },
  'g++': { dnf: 'gcc-c++', pacman: 'gcc', zypper: 'gcc-c++', brew: 'gcc' },
  'default-jdk-headless': {
    dnf: 'java-devel',
    pacman: 'jdk-openjdk',
    zypper: 'java-devel',
    apk: 'openjdk17-jdk',
    brew: 'openjdk',
  },
  python3: { pacman: 'python', brew: 'python' },
  rustc: { dnf: 'rust', pacman: 'rust', zypper: 'rust', apk: 'rust', brew: 'rust' },
  cargo: { pacman: 'rust', brew: 'rust' },
  'golang-go': { dnf: 'golang', pacman: 'go', zypper: 'go', apk: 'go', brew: 'go' },
  'mono-mcs': { dnf: 'mono-core', pacman: 'mono', zypper: 'mono-core', apk: 'mono', brew: 'mono' },
};

export function forThisSystem(hint: string, host: Host): string {
  if (findOnPath('apt-get', host)) return hint;
  const found = (Object.keys(COMMANDS) as Manager[]).find((name) => findOnPath(name, host));
  const manager = found ?? (process.platform === 'darwin' ? 'brew' : undefined);
  if (!manager) return hint;
  return hint.replace(/sudo apt install ([\w+-]+)/, (_, name: string) =>
    manager === 'brew' && name === 'gcc'
      ? 'xcode-select --install'
      : `${COMMANDS[manager]} ${PACKAGES[name]?.[manager] ?? name}`,
  );
}
