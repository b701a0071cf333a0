// What a file's name says about its role, taken by itself. roles.ts chooses among the readings.
export type Role = 'input' | 'answer';

export interface Reading {
  role: Role;
  /** What is left of the name without its role word: the same for an input and its answer. */
  id: string;
}

export interface Naming {
  /** Whether a role word ends the name, as in x.in or 1.input.txt. The rest of such a name is only a title. */
  isByEnding: boolean;
  readings: Reading[];
}

const INPUT_WORD = 'inputs?|inp|in';
const ANSWER_WORD = 'outputs?|out|answers?|ans';
const ROLE_WORD = `${INPUT_WORD}|expected[-_. ]?(?:${ANSWER_WORD})|${ANSWER_WORD}|expected`;
const ROLE_FOLDER = new RegExp(`^(?:${ROLE_WORD})$`, 'i');
const ENDING = new RegExp(`^(.+)\\.(${ROLE_WORD})(?:\\.txt)?$`, 'is');
// A lookahead, so that expected_output is found as well as the output within it.
const WORD_IN_NAME = new RegExp(`(?<=^|[-_. \\d])(?=(${ROLE_WORD})(?![a-z]))`, 'gi');
const CAMEL_CASE_JOINT = /(?<=[a-z])(?=(?:In|Out)put)|(?<=(?:[iI]n|[oO]ut)put)(?=[A-Z])/g;
const EXPECTED = /\.expected$/i;
const POLYGON_ANSWER = /^(.+)\.a(?:\.txt)?$/is;
const OLD_USACO = /^([io])\.(\d+)$/i;
const NEVER_A_CASE =
  /^((readme|license)(\.txt)?|cmakelists\.txt|thumbs\.db|desktop\.ini|manifest\.in|makefile\.in|(.*[-_])?requirements([-_].*)?\.(in|txt))$|(~|:zone\.identifier)$|\.(toml|md|ya?ml|html?|pdf|png|jpe?g|svg|zip|bak|err|log|desc|hint|py|cpp|cc|c|h|java|rs|go|[cm]?[jt]s|sh|jar|class|hpp|json|lock)$/i;

function roleOfWord(word: string): Role {
  return /^i/i.test(word) ? 'input' : 'answer';
}

export function roleOfFolder(name: string): Role | undefined {
  return ROLE_FOLDER.test(name) ? roleOfWord(name) : undefined;
}

export function isNeverACase(name: string): boolean {
  return NEVER_A_CASE.test(name);
}

/** One reading for each role word in a name such as input1.txt, 1_input.txt, sample-in-1.txt or sum.in.1. */
function wordReadings(name: string): Reading[] {
  const stem = name.replace(CAMEL_CASE_JOINT, '_').replace(/(?:\.|(?<![a-z]))txt$/i, '');
  const isText = /\.txt$/i.test(name);
  return [...stem.matchAll(WORD_IN_NAME)].flatMap(({ index, 1: word = '' }) => {
    const [role, before, after] = [roleOfWord(word), stem.slice(0, index), stem.slice(index + word.length)];
    if (before === '') return { role, id: after.replace(/^[-_. ]/, '') };
    // Names such as 1.in.gz and plug-in are no cases.
    const isNumbered = /^([-_. ]?\d[^.]*)?$/.test(after) && /\d/.test(stem);
    return isText || isNumbered ? { role, id: before + after } : [];
  });
}

function endingReadings(title: string, word: string): Reading[] {
  const role = roleOfWord(word);
  // 1.expected.out answers 1.in.
  const ids = role === 'answer' && EXPECTED.test(title) ? [title, title.replace(EXPECTED, '')] : [title];
  return ids.map((id) => ({ role, id }));
}

/** The ids in a name whose title repeats the role of its ending, as input1.in and output1.out do. */
export function idsInTitle(name: string, role: Role): string[] {
  const title = ENDING.exec(name)?.[1];
  return title === undefined
    ? []
    : wordReadings(`${title}.txt`).flatMap((reading) => (reading.role === role ? reading.id : []));
}

export function readName(name: string): Naming {
  const [, title, ending] = ENDING.exec(name) ?? [];
  if (title !== undefined && ending !== undefined)
    return { isByEnding: true, readings: endingReadings(title, ending) };
  const [, letter, number] = OLD_USACO.exec(name) ?? [];
  if (letter !== undefined && number !== undefined)
    return { isByEnding: true, readings: [{ role: roleOfWord(letter), id: number }] };
  const [, answered] = POLYGON_ANSWER.exec(name) ?? [];
  const polygon: Reading[] = answered === undefined ? [] : [{ role: 'answer', id: answered }];
  return { isByEnding: false, readings: [...polygon, ...wordReadings(name)] };
}

const ANY_ROLE_WORD = new RegExp(`(?<![a-z])(?:${ROLE_WORD}|[io](?=\\.\\d+$))(?![a-z])`, 'gi');

/** The path with its role words masked, so that an input and the answer named after it come out the same. */
export function shapeOf(file: string, mask: (word: string) => string = () => '*'): string {
  return file.replace(/\.a$/i, '').replace(ANY_ROLE_WORD, mask).toLowerCase();
}
