// Explains a common failure: the solution opens a file, but the problem uses stdin and stdout.
import { quote } from '../../../common/text/printable.ts';
import type { BuildSpec } from '../../../model/build-spec.ts';
import { bytesOf, type Contents } from '../../../model/content.ts';
import type { NamedFiles } from '../../../model/problem/named-files.ts';
import type { Job } from '../executor.ts';

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\/|^[ \t]*#(?![ \t]*(?:if|el|endif|include|define)).*/gm;
const LOCAL_ONLY =
  /#\s*(?:ifndef\s+ONLINE_JUDGE|if\s+!\s*defined\W+ONLINE_JUDGE|(?:ifdef\s+|if\s+(?:defined\W+)?)(?!ONLINE_JUDGE|defined)\w)[\s\S]*?#\s*(?:else|endif)/g;
const OPENING =
  /\b(?:f?open|freopen|[io]?fstream(?:\s+\w+)?|File\w*|\w*Writer|StreamReader|(?:read|write)File\w*|Open|Create|create)\s*[({]\s*["']([^"'\n]+)["']/g;
const RELATIVE_STDIN = /^(\.\/)?dev\/stdin$/;

const explained = new WeakMap<BuildSpec, string>();

/** Returns none if a name is opened twice, as in the test `if (fopen("a.in", "r")) freopen("a.in", …)`. */
function filesOpenedBy(source: string, isDebugBuild: boolean): string[] {
  const code = source.replace(COMMENT, '').replace(LOCAL_ONLY, (block) => (isDebugBuild ? block : ''));
  const names = [...code.matchAll(OPENING)]
    .map(([, name = '']) => name)
    .filter((name) => !name.startsWith('/'));
  return new Set(names).size < names.length ? [] : names;
}

function explain(opened: string[], { input, output }: NamedFiles): string {
  const stdin = opened.find((name) => RELATIVE_STDIN.test(name));
  if (stdin !== undefined)
    return `it opens ${quote(stdin)}, which works only on a judge that starts it in /. Write "/dev/stdin"`;
  const others = opened.filter((name) => name !== input && name !== output).slice(0, 2);
  if (others.length === 0) return '';
  return `it opens ${others.map((name) => quote(name)).join(' and ')}, but this problem uses ${input ?? 'stdin'} and ${output ?? 'stdout'}. Remove the freopen or its like, or set input_file and output_file in problem.toml`;
}

export function explainFileUse({ build, namedFiles = {} }: Job, contents: Contents): string {
  const source = build.files[0]?.hash;
  if (!explained.has(build) && source !== undefined)
    explained.set(
      build,
      explain(filesOpenedBy(bytesOf(contents, source).toString(), !!build.variables?.LOCAL), namedFiles),
    );
  return explained.get(build) ?? '';
}
