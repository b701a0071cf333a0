import type { Language } from './language.ts';

export const SCRIPT_NAMES = ['run', 'build'];

/** A folder that builds and starts itself, as problem packages allow. `build` may be what makes `run`. */
export const scripts: Language = {
  id: 'scripts',
  name: 'build and run scripts',
  extensions: [],
  install: 'sudo apt install dash',
  flags: [],
  build: ['sh', '-ec', 'if [ -f build ]; then chmod +x build; ./build; fi; chmod +x run'],
  buildInputs: [],
  run: ['{dir}/run'],
};
