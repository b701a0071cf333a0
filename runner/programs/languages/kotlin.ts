import { JVM } from './java.ts';
import type { Language } from './language.ts';

export const kotlin: Language = {
  id: 'kotlin',
  name: 'Kotlin',
  extensions: ['.kt'],
  install: 'get it from https://kotlinlang.org/docs/command-line.html, or sudo apt install kotlin',
  flags: [],
  compilesTogether: true,
  // The compiler runs for only seconds, which the JVM's quick start shortens by two fifths.
  build: [
    'kotlinc',
    '-J-XX:TieredStopAtLevel=1',
    '-J-XX:+UseSerialGC',
    '{flags}',
    '-include-runtime',
    '-d',
    'program.jar',
    '{source}',
  ],
  buildInputs: [],
  run: [...JVM, '-jar', '{dir}/program.jar'],
  // The compiler is a shell script, which splits some names.
  inspect: () => ({ fileName: 'Main.kt' }),
};
