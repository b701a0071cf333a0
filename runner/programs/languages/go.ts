import type { Language } from './language.ts';

export const go: Language = {
  id: 'go',
  name: 'Go',
  extensions: ['.go'],
  install: 'sudo apt install golang-go',
  flags: [],
  build: ['go', 'build', '{flags}', '-o', '{binary}', '{source}'],
  run: ['{binary}'],
  variables: { GOMEMLIMIT: '{heap_mib}MiB' },
  compilesTogether: true,
  // Go reads meaning into names such as _a.go and a_test.go.
  inspect: () => ({ fileName: 'main.go' }),
};
