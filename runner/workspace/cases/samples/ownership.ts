// Which of a folder's cases are a solution's, by their names and those of the sources beside it. Names are in lower case.
const WORD = 'samples?|tests?|case|ex|example|in|input';
/** What follows the problem's name in a1, a_1, a.in.1, a_input0 and a/sample-1. */
const NUMBERING = new RegExp(`^(/.*|([-_. ](${WORD}))*([-_. ]?\\d+)?([-_.](in|input))?)$`, 's');
const LEADING_WORD = new RegExp(`^(${WORD})[-_.]`);
const UNNAMED = new RegExp(`^((${WORD})[-_. ]?)*\\d+([-_. ]?(in|input))?$`);
/** What may follow a problem's title in the name of another solution to it. */
const VERSION_WORD =
  /^(brute(force)?|force|bf|naive|slow(er)?|fast(er)?|good|bad|correct|wrong|ac|wa|tle|old|new|alt|copy|v|sol(ution)?|opt(imi[sz]ed)?|dp|bfs|dfs|greedy)$/;
/** How a name may start that tells its problem: 1900A or abc300_a; A, C2 or problem_a; Baekjoon's 1000 or Luogu's P1000. */
const problemIdPatterns = (): RegExp[] => [
  /^(?<contest>\d+|[a-z]+\d{3,})[-_]?(?<index>[a-z])\d?(?![\p{L}\d])/u,
  /^(?:(?:problem|task)[-_]?)?(?<index>[a-z])\d?(?![\p{L}\d])/u,
  /^[a-z]{0,3}[-_]?(?<index>\d{4,})(?![\p{L}\d])/u,
];

export function problemIdIn(name: string): { contest?: string; index?: string } | undefined {
  return problemIdPatterns()
    .map((pattern) => pattern.exec(name)?.groups)
    .find(Boolean);
}

/** Whether two names tell of different problems, as 1900a and 1901a do, but not 1900a and a_brute. */
export function nameDifferentProblems(left: string, right: string): boolean {
  const [one, other] = [problemIdIn(left), problemIdIn(right)];
  if (!one || !other) return false;
  return one.index !== other.index || Boolean(one.contest && other.contest && one.contest !== other.contest);
}

/** Whether a case is only numbered, as 1, in1 and sample-1 are. */
export function isUnnamed(name: string): boolean {
  return UNNAMED.test(name);
}

/** Whether a case is named by a key and a number. The case c11 may be c1's, but 10001 is not 1000's. */
export function isNumberedAfter(key: string, name: string): boolean {
  return [name, name.replace(LEADING_WORD, '')].some((form) => {
    const rest = form.slice(key.length);
    const continuesNumber = /\d$/.test(key) && /^\d/.test(rest) && !/^[a-z]\d$/.test(key);
    return form.startsWith(key) && NUMBERING.test(rest) && !continuesNumber;
  });
}

/** What a source's problem may be called, the likeliest first: a_brute is a's, and so are a2 and brute_a. */
export function keysOf(stem: string): string[] {
  const starts = [...stem.matchAll(/[-_. ]+/g)].map(({ index }) => stem.slice(0, index)).toReversed();
  const last = /[-_. ]([a-z]\d?|\d{4,})$/.exec(stem)?.[1];
  const unnumbered = /^(\D+)\d$/.exec(stem)?.[1];
  return [...new Set([stem, ...starts, last, unnumbered])].flatMap((key) => key || []);
}

/**
 * Whether a source's name, in its own case, is the title of another problem than `key`, with which it starts. Two_Sets_II is
 * no version of Two_Sets, nor A_Watermelon of an a.cpp, but Two_Sets_Brute is.
 */
export function lengthensTitle(name: string, key: string, stems: string[]): boolean {
  if (!/[-_. ][A-Z][A-Za-z]/.test(name) || !name.toLowerCase().startsWith(key)) return false;
  const added =
    name
      .slice(key.length)
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  const isTitle = /[-_. ][a-z]{2}/.test(key);
  return added.some((word) => !VERSION_WORD.test(word)) && (isTitle || stems.includes(key));
}

export interface Ownership {
  key: string;
  names: string[];
  /** A case among them that could as well be another problem's, and what that problem would be called. */
  rival?: { name: string; key: string } | undefined;
}

/** The cases that are named after the source `stem`, if any are. `stems` are those of all the sources. */
export function ownershipOf(stem: string, stems: string[], names: string[]): Ownership | undefined {
  const key = keysOf(stem).find((own) => names.some((name) => isNumberedAfter(own, name)));
  if (key === undefined) return undefined;
  const others = stems.filter((other) => other !== key && other !== stem);
  const otherOwner = (name: string): string | undefined =>
    others.find((other) => isNumberedAfter(other, name));
  const numbered = names.filter((name) => isNumberedAfter(key, name));
  // a_big is a's too, unless a_big.cpp is there.
  const titled = names.filter(
    (name) => name.startsWith(key) && /^[-_]/.test(name.slice(key.length)) && otherOwner(name) === undefined,
  );
  const shared = numbered.find((name) => otherOwner(name) !== undefined);
  // a2 is a2.cpp's only case, or else a's second, if an a1 lies there that no source is named after.
  const shorter = key.replace(/\d+$/, '');
  const hasSiblings =
    numbered.includes(key) &&
    shorter !== key &&
    key.length - shorter.length < 4 &&
    names.some(
      (name) =>
        name !== key && name.replace(/\d+$/, '') === shorter && !numbered.includes(name) && !otherOwner(name),
    );
  return {
    key,
    names: [...new Set([...numbered, ...titled])],
    rival:
      shared === undefined
        ? hasSiblings
          ? { name: key, key: shorter }
          : undefined
        : { name: shared, key: otherOwner(shared) ?? '' },
  };
}
