// Supplies bits/stdc++.h to compilers that lack it, such as Apple's clang. GCC finds its own first.
import * as path from 'node:path';
import type { BuildSpec } from '../../../../model/build-spec.ts';
import { writeFile } from '../../../system/files.ts';
import { HEADER } from './precompiled-header.ts';

const FOLDER = '.fallback';
const CPP_COMPILER = /(^|[/-])(g|c|clang)\+\+(-[\w.-]+)?$/;
const STANDARD_HEADERS = `algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv chrono cinttypes
  climits clocale cmath compare complex concepts condition_variable csetjmp csignal cstdarg cstddef
  cstdint cstdio cstdlib cstring ctime cwchar cwctype deque exception expected format forward_list
  fstream functional future initializer_list iomanip ios iosfwd iostream istream iterator limits list
  locale map memory mutex new numbers numeric optional ostream print queue random ranges ratio regex
  set span sstream stack stdexcept streambuf string string_view thread tuple type_traits typeindex
  typeinfo unordered_map unordered_set utility valarray variant vector`;

// <cstddef> is not optional, so that a compiler with no library at all says so.
function text(): string {
  const optional = STANDARD_HEADERS.split(/\s+/).map(
    (name) => `#if __has_include(<${name}>)\n#include <${name}>\n#endif\n`,
  );
  return `#pragma once\n#include <cstddef>\n${optional.join('')}`;
}

/** Writes the header into the build's folder, and returns the compiler's arguments for it. */
export function supplyFallbackHeader({ build: [compiler = ''] }: BuildSpec, folder: string): string[] {
  if (!CPP_COMPILER.test(compiler)) return [];
  writeFile(path.join(folder, FOLDER, HEADER), text());
  return ['-idirafter', FOLDER];
}
