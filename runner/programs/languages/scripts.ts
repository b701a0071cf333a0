import type { Language } from './language.ts';

export const SCRIPT_NAMES = ['run', 'build'];

/** A folder with its own `build` and `run` scripts, as in problem packages. `build` may create `run`. */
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
