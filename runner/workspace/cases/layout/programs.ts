// Recognises compiled programs, which are often named like cases: a.out, or 1000 for 1000.cpp.
import { readStart } from '../../../system/files.ts';

const HEADER_BYTES = 8;
// ELF, Mach-O in its three forms, a Windows program and a static library.
const MAGIC_NUMBERS = [
  '7f454c46',
  'cffaedfe',
  'cefaedfe',
  'cafebabe',
  '4d5a9000',
  '4d5a7800',
  '213c617263683e0a',
];
const NEVER_BUILT = /\.(in|txt|ans)$/i;

export function isProgram(file: string): boolean {
  if (NEVER_BUILT.test(file)) return false;
  const header = readStart(file, HEADER_BYTES).toString('hex');
  return MAGIC_NUMBERS.some((magic) => header.startsWith(magic));
}
