import type { Language } from './language.ts';

export const csharp: Language = {
  id: 'csharp',
  name: 'C#',
  extensions: ['.cs'],
  install: 'sudo apt install mono-mcs',
  flags: ['-optimize+', '-unsafe', '-define:ONLINE_JUDGE', '-r:System.Numerics'],
  compilesTogether: true,
  build: ['mcs', '{flags}', '-codepage:utf8', '-out:program.exe', '{source}'],
  buildInputs: [],
  run: ['mono', '{dir}/program.exe'],
  variables: { MONO_GC_PARAMS: 'soft-heap-limit={heap_mib}m' },
  // The compiler reads commas and semicolons in a name as separators.
  inspect: () => ({ fileName: 'Main.cs' }),
};
