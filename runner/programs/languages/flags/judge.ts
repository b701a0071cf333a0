// Adapts a language's flags to those of the problem's judge.
import { KIB } from '../../../../common/text/units.ts';
import { type ContestSite, type JudgeRules, SITES } from '../../../../model/problem/sites.ts';
import { builtInOf, type ConfiguredLanguage } from '../index.ts';
import { JVM_STACK } from '../java.ts';
import type { Language } from '../language.ts';

/** How each compiler is given a macro. */
const MACRO_FLAGS: Record<string, string> = { c: '-D', cpp: '-D', csharp: '-define:' };
const DEFAULT_MACRO = /^(-D|-define:)ONLINE_JUDGE\b/;
/** Flags that choose a version of the language, or make the toolchain work on this machine. */
const TOOLCHAIN_FLAG =
  /^(-std=|-stdlib=|--edition|--release|-langversion:|-B|--sysroot|-isysroot|--gcc-toolchain|-Wl,-rpath)/;
const TAKES_VALUE =
  /^(-[BCDULl]|-i(dirafter|macros|sysroot)|--(cfg|edition|extern|release|sysroot)|-cp|--?class-?path|-sourcepath)$/;
/** The macros that judges define: those of CMS, DOMjudge and the known sites. */
const JUDGES_MACROS = new Set([
  'EVAL',
  'DOMJUDGE',
  ...Object.values<ContestSite>(SITES).flatMap(({ macros = [] }) => macros),
]);
const REACHES_LIBRARY =
  /^([/@]|-[ILl]|-i(quote|system|nclude|dirafter|macros)|--extern|-cp|--?class-?path|-sourcepath|-lib:|-r:.*\/)/;
const SYSTEM_LIBRARIES = ['m', 'pthread', 'stdc++', 'quadmath'];

export function macroIn(flag: string): string | undefined {
  return /^(?:-D|-define:|--cfg=?) ?(\w+)/.exec(flag)?.[1];
}

export function definesJudgesMacro(flag: string): boolean {
  return JUDGES_MACROS.has(macroIn(flag) ?? '');
}

/** Groups each flag with its value, where that is a separate word. */
function withValues(flags: string[]): string[][] {
  const grouped: string[][] = [];
  for (const flag of flags) {
    const last = grouped.at(-1);
    if (last?.length === 1 && TAKES_VALUE.test(last[0] ?? '')) last.push(flag);
    else grouped.push([flag]);
  }
  return grouped;
}

function keepFlags(flags: string[], keeps: (flag: string) => boolean): string[] {
  return withValues(flags)
    .filter((words) => keeps(words.join(' ')))
    .flat();
}

function flagsOfJudge(
  builtIn: Language,
  { build }: ConfiguredLanguage,
  judge: JudgeRules,
  macros: string[],
): string[] {
  const prefix = MACRO_FLAGS[builtIn.id];
  // On systems other than Linux, g++ may be clang.
  const isGcc = process.platform === 'linux' && /(^|[/-])g\+\+(-[\d.]+)?$/.test(build[0] ?? '');
  return [
    ...builtIn.flags.filter((flag) => !DEFAULT_MACRO.test(flag)),
    ...(prefix === undefined ? [] : macros.map((macro) => prefix + macro)),
    ...(judge.flags?.[builtIn.id] ?? []),
    ...((isGcc && judge.gccFlags) || []),
  ];
}

function runOfJudge({ run }: ConfiguredLanguage, { javaStackBytes }: JudgeRules, macros: string[]): string[] {
  return run.flatMap((word) => {
    if (word === JVM_STACK && javaStackBytes) return `-Xss${Math.ceil(javaStackBytes / KIB)}k`;
    return DEFAULT_MACRO.test(word) ? macros.map((macro) => `-D${macro}=true`) : word;
  });
}

/** Replaces arbiter's default settings by the judge's, and keeps those that the user has changed. */
export function withJudgeDefaults(language: ConfiguredLanguage, judge: JudgeRules): ConfiguredLanguage {
  const builtIn = builtInOf(language);
  if (!builtIn) return language;
  const macros = judge.macros ?? ['ONLINE_JUDGE'];
  return {
    ...language,
    flags: language.flags === builtIn.flags ? flagsOfJudge(builtIn, language, judge, macros) : language.flags,
    run:
      language.run.slice(1).join() === builtIn.run.slice(1).join()
        ? runOfJudge(language, judge, macros)
        : language.run,
    judgeLibraries: [...language.judgeLibraries, ...(judge.libraries?.[language.id] ?? [])],
  };
}

/** Gives the flags for the file to submit: the site's, or with no site the user's portable ones. */
export function withJudgeFlags(language: ConfiguredLanguage, judge: JudgeRules): ConfiguredLanguage {
  const linkable = [...SYSTEM_LIBRARIES, ...language.judgeLibraries];
  const isNeeded = (flag: string): boolean =>
    TOOLCHAIN_FLAG.test(flag) || linkable.includes(/^-l ?(.*)/.exec(flag)?.[1] ?? '');
  const builtIn = builtInOf(language);
  // The judge does not have the jars on the class path.
  const run = language.run.map((word) => word.replace(/^\{dir\}:.*/, '{dir}'));
  if (!builtIn || judge.name === undefined) {
    const prefix = MACRO_FLAGS[language.id];
    // Any other macro is likely to be the author's own, as ONPC or MY_DEBUG are.
    const isPortable = (flag: string): boolean =>
      macroIn(flag) === undefined ? !REACHES_LIBRARY.test(flag) : !judge.macros && definesJudgesMacro(flag);
    const macros = prefix === undefined ? [] : (judge.macros ?? []).map((macro) => prefix + macro);
    return {
      ...language,
      run,
      flags: [...keepFlags(language.flags, (flag) => isNeeded(flag) || isPortable(flag)), ...macros],
    };
  }
  const own = keepFlags(language.flags, isNeeded);
  // rustc refuses a second edition.
  const isReplaced = (flag: string): boolean =>
    flag.startsWith('--edition') && own.some((other) => other.startsWith('--edition'));
  return {
    ...language,
    flags: [
      ...flagsOfJudge(builtIn, language, judge, judge.macros ?? []).filter((flag) => !isReplaced(flag)),
      ...own,
    ],
    run: judge.macros ? run : run.filter((word) => !DEFAULT_MACRO.test(word)),
  };
}
