// Finds the local packages that a Go solution imports, and their go.mod files, with `go list`.
import * as path from 'node:path';
import { compareNaturally } from '../../../common/text/natural-order.ts';
import { filesAbove } from '../../system/files.ts';
import { readAll, type Sources, textOf } from './sources.ts';
import { askToolchain } from './toolchain.ts';

const IMPORTS = /^import\s*(?:\([^)]*\)|.*)/gm;
/** Prints each local package's go.mod and files. A module with a version is downloaded, and so not local. */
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

/** Whether the path's first part has a dot, which that of a standard package never has. */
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

/** Makes a go.work for all of a version's modules, which also keeps the user's own out of the build. */
export function goWorkspaceOf(root: string, files: [string, Buffer][]): Buffer {
  const manifests = files.filter(([name]) => path.basename(name) === 'go.mod');
  const versions = manifests.flatMap(([, bytes]) => /^go (\S+)/m.exec(textOf(bytes))?.[1] ?? []);
  const newest = ['1.18', ...versions].toSorted(compareNaturally).at(-1);
  const uses = manifests.map(
    ([name]) => `use ${JSON.stringify(`./${path.relative(root, path.dirname(name))}`)}\n`,
  );
  return Buffer.from(`go ${newest}\n${uses.join('')}`);
}
