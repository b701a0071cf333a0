// The packages on this disk that a Go solution imports, as `go list` gives them, with their modules' go.mod files.
import * as path from 'node:path';
import { filesAbove } from '../../system/files.ts';
import { readAll, type Sources, textOf } from './sources.ts';
import { askToolchain } from './toolchain.ts';

const IMPORTS = /^import\s*(?:\([^)]*\)|.*)/gm;
/** For each package of a module: its go.mod and its folder, then its files. A downloaded module has a version. */
const FORMAT = `{{with .Module}}{{if or .Main (and .Replace (not .Replace.Version))}}{{.GoMod}}
{{range $.GoFiles}}{{$.Dir}}/{{.}}
{{end}}{{range $.EmbedFiles}}{{$.Dir}}/{{.}}
{{end}}{{end}}{{end}}`;

export const GO_MODULE_FILE = /(^|\/)go\.(mod|sum)$/;

export function goImportsOf(source: Buffer): string[] {
  const statements =
    textOf(source)
      .replace(/\/\/.*|\/\*[^]*?\*\//g, '')
      .match(IMPORTS) ?? [];
  return statements.flatMap((statement) => statement.match(/(?<=["`])\w[\w./~+-]*(?=["`])/g) ?? []);
}

/** By Go's own rule, the first part of a standard package's path has no dot. Nor may that of the author's. */
export function isFromRegistry(importPath: string): boolean {
  return /^[^/]*\./.test(importPath);
}

export function goLibrary(sources: Sources): Map<string, Buffer> {
  const { file, source, read, known } = sources;
  if (known) return readAll(known, read);
  const [manifest] = filesAbove(path.dirname(file), 'go.mod');
  const imports = goImportsOf(source);
  if (manifest === undefined || imports.length === 0) return new Map();
  const { stdout } = askToolchain(sources, ['list', '-e', '-deps', '-f', FORMAT, ...imports]);
  const listed = stdout.split('\n').filter((line) => path.isAbsolute(line));
  if (listed.length === 0 && !imports.some(isFromRegistry)) return new Map();
  const files = [manifest, ...listed];
  const sums = files.filter((name) => GO_MODULE_FILE.test(name)).map((name) => name.replace(/mod$/, 'sum'));
  return readAll([...files, ...sums], read);
}

/** Lets the build start above all of a version's modules, and keeps a go.work of the user's own out of it. */
export function goWorkspaceOf(root: string, files: [string, Buffer][]): Buffer {
  const manifests = files.filter(([name]) => path.basename(name) === 'go.mod');
  const [newest] = [
    '1.18',
    ...manifests.flatMap(([, bytes]) => /^go (\S+)/m.exec(textOf(bytes))?.[1] ?? []),
  ].toSorted((left, right) => right.localeCompare(left, 'en', { numeric: true }));
  const uses = manifests.map(
    ([name]) => `use ${JSON.stringify(`./${path.relative(root, path.dirname(name))}`)}\n`,
  );
  return Buffer.from(`go ${newest}\n${uses.join('')}`);
}
