import type { Language } from './language.ts';

export const python: Language = {
  id: 'python',
  name: 'Python',
  extensions: ['.py', '.py3'],
  install: 'sudo apt install python3',
  flags: [],
  searchVariables: ['PYTHONPATH'],
  // -I keeps a solution called random.py from shadowing the standard module.
  build: ['python3', '-I', '-m', 'py_compile', '{source}'],
  run: ['python3', '{flags}', '{source}'],
  // A dot in the file's name keeps it from shadowing a module when it runs.
  inspect: (_source, fileName) => ({ fileName: fileName.replace(/\.py$/i, '.main.py') }),
};
