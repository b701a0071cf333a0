// How each contest site builds, runs and limits a submitted file. docs/submitting.md says which facts are unconfirmed.
import { GIB, KIB, MIB } from '../../common/text/units.ts';
import { ATCODER_LIBRARIES, YUKICODER_LIBRARIES } from './site-libraries.ts';

export interface Site {
  name: string;
  /** Its subdomains count too. */
  hosts: string[];
  sourceLimitBytes?: number | undefined;
  /** What it defines in C, C++ and C#, and sets as properties of the JVM. Undefined where that is not known. */
  macros?: string[] | undefined;
  /** By language. They follow the usual ones. */
  flags?: Record<string, string[]>;
  /** For C++, where the compiler is GCC. */
  gccFlags?: string[];
  /** By language. */
  libraries?: Record<string, string[]>;
  /** Undefined where the stack may fill the memory limit. */
  stackBytes?: number | undefined;
  javaStackBytes?: number | undefined;
  /** See `Limits`. */
  countsBothClocks?: true;
  /** It saves a Java source as `<name>.java` and starts that class, so there can be no package. */
  javaClass?: string;
  /** It finds Java's class by looking for a public one before the first brace. */
  startsFirstJavaClass?: true;
  /** A file is compiled under the name that it was uploaded with. */
  keepsFileName?: true;
  /** A type error in TypeScript is a compile error. */
  checksTypes?: true;
}

/** What is known of a problem's judge: its site, if it has one, under its own settings. */
export type Judge = Partial<Site>;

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
} satisfies Record<string, Site>;

export type SiteId = keyof typeof SITES;

export const SITE_IDS = Object.keys(SITES) as SiteId[];

/** `site` wins over `url`. An address of any other site has no rules. */
export function siteOf({
  site,
  url,
}: {
  site?: SiteId | undefined;
  url?: string | undefined;
}): Site | undefined {
  if (site !== undefined) return SITES[site];
  const address = url?.includes('://') ? url : `https://${url ?? ''}`;
  const host = URL.canParse(address) ? `.${new URL(address).hostname}` : '';
  return Object.values(SITES).find(({ hosts }) => hosts.some((known) => host.endsWith(`.${known}`)));
}
