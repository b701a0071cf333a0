// Puts a Python solution's modules at its top, as text that an import hook loads. Pasting them as code would merge
// their names, and run them at another time.
import { isUtf8 } from 'node:buffer';
import { NO_BYTES } from '../../../common/bytes.ts';
import { UserError } from '../../../common/errors/user-error.ts';
import { cleanText } from '../../../common/text/clean-text.ts';
import {
  COMMENT_OR_STRING,
  maskPython,
  type PythonModule,
  searchPythonModules,
  withoutJudge,
} from '../library/python/index.ts';
import { type Sources, textOf } from '../library/sources.ts';
import type { BundleResult, BundleSettings } from './bundler.ts';
import { endingInNewline } from './edits.ts';

/** Matches what must stay first in masked text: comments, the docstring and `from __future__`. */
const PREAMBLE =
  /^(?:[ \t]*\n)*(?:[rRuU]?"+[ \t]*\n)?(?:\s*from[ \t]+__future__[ \t]+import[ \t]*(?:\([^)]*\))?[^\n]*\n)*/;

const LOADER = `import sys as _sys
from importlib.machinery import ModuleSpec as _ModuleSpec


class _Bundled:
    """Imports the modules below."""

    modules = {}

    def find_spec(self, name, path=None, target=None):
        if name in self.modules:
            return _ModuleSpec(name, self, is_package=self.modules[name][0].endswith('__init__.py'))

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        module.__file__, source = self.modules[module.__name__]
        getattr(module, '__path__', []).append(module.__file__.rpartition('/')[0])
        exec(compile(source, module.__file__, 'exec', dont_inherit=True), vars(module))

    def get_source(self, name):
        return self.modules[name][1]


_sys.meta_path.insert(0, _Bundled())
`;

/** How far back a docstring's `def` or `class` is looked for. */
const DEFINITION_LENGTH = 300;

function checkEncoding(file: string, bytes: Buffer): void {
  if (!isUtf8(cleanText(bytes))) throw new UserError('build', `${file} is not UTF-8`, 'Save it as UTF-8.');
}

/** Quotes text that ends in a newline, as a raw string if possible so that it stays readable. */
function literal(text: string): string {
  const quotes = ["'''", '"""'].find((candidate) => !text.includes(candidate));
  return quotes
    ? `r${quotes}${text}${quotes}`
    : `'''${text.replaceAll('\\', '\\\\').replaceAll("'''", "\\'\\'\\'")}'''`;
}

/** A parent package may have no `__init__.py`, so it gets an empty one. */
function withParents(modules: Map<string, PythonModule>): Map<string, Pick<PythonModule, 'place' | 'bytes'>> {
  const parents = [...modules.keys()].flatMap((name) =>
    [...name.matchAll(/\./g)].map(({ index }) => name.slice(0, index)),
  );
  const empty = parents.map(
    (name) => [name, { place: `${name.replaceAll('.', '/')}/__init__.py`, bytes: NO_BYTES }] as const,
  );
  return new Map<string, Pick<PythonModule, 'place' | 'bytes'>>([...empty, ...modules]);
}

function compacted(text: string): string {
  return text.replace(COMMENT_OR_STRING, (token: string, tripleQuotes: string | undefined, index: number) => {
    if (token.startsWith('#')) return '';
    const before = text.slice(Math.max(0, index - DEFINITION_LENGTH), index);
    const isDocstring =
      tripleQuotes && (index === 0 || /(^|\n)[ \t]*(def|class)\b.*:[ \t]*\n\s*$/.test(before));
    return isDocstring ? '""' : token;
  });
}

export function bundlePython(sources: Sources, { isCompact }: BundleSettings): BundleResult {
  const { modules } = searchPythonModules(withoutJudge(sources));
  for (const { file, bytes } of [{ file: sources.file, bytes: sources.source }, ...modules.values()])
    checkEncoding(file, bytes);
  const embedded = [...withParents(modules)].map(
    ([name, { place, bytes }]) =>
      `\n# ---- ${place} ----\n_Bundled.modules['${name}'] = '${place}', ${literal(endingInNewline(isCompact ? compacted(textOf(bytes)) : textOf(bytes)))}\n`,
  );
  const text = textOf(sources.source);
  const cut = PREAMBLE.exec(maskPython(text))?.[0].length ?? 0;
  const library = `${LOADER}${embedded.join('')}\n# ---- end of the library ----\n`;
  return {
    bytes: Buffer.from(text.slice(0, cut) + library + text.slice(cut)),
    files: [...modules.values()].map(({ file }) => file),
  };
}
