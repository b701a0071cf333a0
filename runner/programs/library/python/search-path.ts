// Asks Python's own import machinery where it looks, and what it finds.
import * as path from 'node:path';
import { cleanText } from '../../../../common/text/clean-text.ts';
import { INSTALLED, type Sources } from '../sources.ts';
import { askToolchain } from '../toolchain.ts';

/** Runs only the source's imports, its changes of `sys.path`, and the assignments that those need. */
const SEARCH_PATH = String.raw`
import ast, importlib.util, json, os, sys
tree = ast.parse(sys.stdin.buffer.read())
report = os.fdopen(os.dup(1), 'w')
os.dup2(2, 1)
sys.path[:0] = [os.path.dirname(sys.argv[1])] + sys.argv[2:]
sys.argv[:] = sys.argv[1:2]

def names(node, kind):
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, kind)}

def steers(node):
    return any(isinstance(part, ast.Attribute) and (
        part.attr == 'addsitedir' or part.attr == 'path' and getattr(part.value, 'id', '') == 'sys')
        for part in ast.walk(node))

def is_installed(node):
    spec = importlib.util.find_spec((getattr(node, 'module', None) or node.names[0].name).split('.')[0])
    return spec and '-packages' in (spec.origin or '')

IMPORTS = (ast.Import, ast.ImportFrom)
chosen, needed = [], set()
for node in reversed(tree.body):
    if isinstance(node, IMPORTS) or steers(node) or needed & (names(node, ast.Store) | {getattr(node, 'name', '')}):
        chosen.insert(0, node)
        needed |= names(node, ast.Load)
scope = {'__name__': 'solution', '__file__': sys.argv[0]}
for node in chosen:
    try:
        if not (isinstance(node, IMPORTS) and is_installed(node)):
            exec(compile(ast.Module([node], []), sys.argv[0], 'exec'), scope)
    except BaseException:
        pass
packages = [vars(module).get('__path__', []) for module in list(sys.modules.values()) if isinstance(module, type(sys))]
folders = sys.path + [folder for package in packages for folder in list(package)[1:]]
standard = os.path.dirname(os.__file__)
json.dump([os.path.abspath(folder) for folder in folders if not str(folder).startswith(standard)], report)
report.flush()
os._exit(0)
`;

/** Prints where each top-level module lies, unless it is a standard one. None is imported. */
const LOCATIONS = String.raw`
import sys
del sys.path[0]
import importlib.util, json, os
specs = filter(None, map(importlib.util.find_spec, sys.argv[1:]))
places = {spec.name: list(spec.submodule_search_locations or [spec.origin])[0] for spec in specs}
standard = os.path.dirname(os.__file__)
json.dump({name: place for name, place in places.items()
           if '-packages' in place or not place.startswith(standard)}, sys.stdout)
`;

/** The author's folders that are on `sys.path`, or were added to a package, once the source's imports have run. */
export function askForSearchPath(sources: Sources): string[] {
  const { file, source, language } = sources;
  // -I keeps a file beside the source from shadowing a module that our script imports.
  const words = ['-IBc', SEARCH_PATH, file, ...(language.libraryFolders ?? [])];
  const { stdout } = askToolchain(sources, words, cleanText(source));
  return (JSON.parse(stdout || '[]') as string[]).filter((folder) => !INSTALLED.test(folder));
}

/** Returns the folder of each installed package, or the file of each module, by name. */
export function askForInstalled(sources: Sources, names: string[]): Map<string, string> {
  const { stdout } = names.length > 0 ? askToolchain(sources, ['-Bc', LOCATIONS, ...names]) : { stdout: '' };
  const found = Object.entries(JSON.parse(stdout || '{}') as Record<string, string>);
  return new Map(found.filter(([, place]) => path.isAbsolute(place)));
}
