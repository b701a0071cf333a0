import type { Language } from './language.ts';

export const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const structurePattern = (): RegExp =>
  /[{};]|\bpublic\b|\bvoid\s+main\s*\(|(?<![.\w])(?:class|interface|enum|record)\s+([\p{L}_$][\p{L}\d_$]*)/gu;

export function javaPackageOf(source: string): string | undefined {
  return /(?:^|[\s;])package\s+([\p{L}\d_$.]+)\s*;/u.exec(source.replace(COMMENT_OR_LITERAL, ' '))?.[1];
}

/** Finds the public top-level class, which names the file, and the outermost class that has `main`. */
export function findJavaClasses(source: string): {
  publicClass: string | undefined;
  main: string | undefined;
} {
  const code = source.replace(COMMENT_OR_LITERAL, ' ');
  const enclosing: string[] = [];
  const mains: string[][] = [];
  let publicClass: string | undefined;
  let declaration = { isPublic: false, name: '' };
  for (const [token, className] of code.matchAll(structurePattern())) {
    if (token === 'public') declaration.isPublic = true;
    else if (className !== undefined) declaration.name = className;
    else if (token.startsWith('void')) mains.push(enclosing.filter(Boolean));
    else {
      if (token === '{' && enclosing.length === 0 && declaration.isPublic)
        publicClass ??= declaration.name || undefined;
      if (token === '{') enclosing.push(declaration.name);
      if (token === '}') enclosing.pop();
      declaration = { isPublic: false, name: '' };
    }
  }
  const preference = (names: string[]): number =>
    2 * names.length + (names[0] === (publicClass ?? 'Main') ? 0 : 1);
  const mainClass =
    mains.toSorted((left, right) => preference(left) - preference(right))[0]?.join('$') || publicClass;
  const packageName = javaPackageOf(source);
  return { publicClass, main: packageName && mainClass ? `${packageName}.${mainClass}` : mainClass };
}

export const JVM_STACK = '-Xss256m';

// The serial collector adds no threads to the CPU time, and a small young generation leaves room for one big
// array near the limit. On macOS the JVM takes its language from the desktop, and not from LANG.
// prettier-ignore
export const JVM = [
  'java', '-XX:+UseSerialGC', '-XX:NewRatio=15', '-XX:-UsePerfData', JVM_STACK, '-Xmx{heap_mib}m',
  '-Dfile.encoding=UTF-8', '-Duser.language=en', '-Duser.country=US', '-DONLINE_JUDGE=true',
];

export const java: Language = {
  id: 'java',
  name: 'Java',
  extensions: ['.java'],
  install: 'sudo apt install default-jdk-headless',
  flags: [],
  searchVariables: ['CLASSPATH'],
  compilesTogether: true,
  build: ['javac', '-J-XX:TieredStopAtLevel=1', '-encoding', 'UTF-8', '{flags}', '-d', '.', '{source}'],
  run: [...JVM, '-cp', '{dir}', '{main}'],
  inspect(source) {
    const { publicClass = 'Main', main = 'Main' } = findJavaClasses(source);
    return { fileName: `${publicClass}.java`, main };
  },
};
