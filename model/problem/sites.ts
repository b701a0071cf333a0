// How each contest site builds, runs and limits a submitted file. docs/submitting.md says which facts are unconfirmed.
import { GIB, KIB, MIB } from '../../common/text/units.ts';
import { ATCODER_LIBRARIES, YUKICODER_LIBRARIES } from './site-libraries.ts';

export interface ContestSite {
  name: string;
  /** The site's host names. Their subdomains count too. */
  hosts: string[];
  sourceLimitBytes?: number | undefined;
  /** The macros defined in C, C++ and C#, which are also set as properties of the JVM. Undefined if unknown. */
  macros?: string[] | undefined;
  /** Compiler flags by language, which follow the usual ones. */
  flags?: Record<string, string[]>;
  /** More flags for C++, used only if the compiler is GCC. */
  gccFlags?: string[];
  /** The installed libraries, by language. */
  libraries?: Record<string, string[]>;
  /** Undefined where the stack may fill the memory limit. */
  stackBytes?: number | undefined;
  javaStackBytes?: number | undefined;
  /** Whether the site counts the larger of CPU and wall time, as in `Limits`. */
  countsBothClocks?: true;
  /** The site saves a Java source as `<javaClass>.java` and starts that class, so there can be no package. */
  javaClass?: string;
  /** The site finds Java's class by looking for a public one before the first brace. */
  startsFirstJavaClass?: true;
  /** The site compiles a file under the name that it was uploaded with. */
  keepsFileName?: true;
  /** The site treats a type error in TypeScript as a compile error. */
  checksTypes?: true;
}

/** The rules of a problem's judge: those of its site, if it has one, overridden by the problem's own settings. */
export type JudgeRules = Partial<ContestSite>;

const CPP_23 = { cpp: ['-std=gnu++2b'] };

export const SITES = {
  aizu: { name: 'Aizu Online Judge', hosts: ['u-aizu.ac.jp'], javaClass: 'Main' },
  atcoder: {
    name: 'AtCoder',
    hosts: ['atcoder.jp'],
    sourceLimitBytes: 512 * KIB,
    macros: ['ONLINE_JUDGE', 'ATCODER'],
    flags: CPP_23,
    gccFlags: [
      '-march=native',
      '-fconstexpr-depth=1024',
      '-fconstexpr-loop-limit=524288',
      '-fconstexpr-ops-limit=2097152',
    ],
    libraries: ATCODER_LIBRARIES,
    stackBytes: GIB,
    javaStackBytes: GIB,
    countsBothClocks: true,
    javaClass: 'Main',
    checksTypes: true,
  },
  baekjoon: {
    name: 'Baekjoon',
    hosts: ['acmicpc.net', 'boj.kr'],
    sourceLimitBytes: 512_000,
    macros: ['ONLINE_JUDGE', 'BOJ'],
    javaStackBytes: 512 * MIB,
    javaClass: 'Main',
  },
  codeforces: {
    name: 'Codeforces',
    hosts: ['codeforces.com'],
    sourceLimitBytes: 65_535,
    macros: ['ONLINE_JUDGE'],
    flags: { rust: ['--cfg=ONLINE_JUDGE'] },
    stackBytes: 256 * MIB,
    javaStackBytes: 64 * MIB,
    startsFirstJavaClass: true,
  },
  codingame: { name: 'CodinGame', hosts: ['codingame.com'], sourceLimitBytes: 100_000 },
  cses: { name: 'CSES', hosts: ['cses.fi'], sourceLimitBytes: 128 * KIB, macros: [], stackBytes: 64 * MIB },
  kattis: {
    name: 'Kattis',
    hosts: ['kattis.com'],
    sourceLimitBytes: 128 * KIB,
    macros: [],
    flags: CPP_23,
    javaStackBytes: 64 * MIB,
    keepsFileName: true,
  },
  topcoder: { name: 'TopCoder', hosts: ['topcoder.com'] },
  yukicoder: {
    name: 'yukicoder',
    hosts: ['yukicoder.me'],
    sourceLimitBytes: 128 * KIB,
    macros: ['ONLINE_JUDGE'],
    flags: CPP_23,
    libraries: YUKICODER_LIBRARIES,
  },
} satisfies Record<string, ContestSite>;

export type SiteId = keyof typeof SITES;

export const SITE_IDS = Object.keys(SITES) as SiteId[];

/** The site that a config names, or else the one that its `url` belongs to. Undefined for an unknown site. */
export function siteOf({ site, url }: { site?: SiteId; url?: string }): ContestSite | undefined {
  if (site !== undefined) return SITES[site];
  const address = url?.includes('://') ? url : `https://${url ?? ''}`;
  const host = URL.canParse(address) ? `.${new URL(address).hostname}` : '';
  return Object.values(SITES).find(({ hosts }) => hosts.some((known) => host.endsWith(`.${known}`)));
}
