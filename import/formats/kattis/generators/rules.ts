// BAPCtools' generators.yaml, as a flat list of the cases that it describes.
// https://github.com/RagnarGrootKoerkamp/BAPCtools/blob/main/doc/generators.md
import { createHash } from 'node:crypto';
import * as path from 'node:path';
import { getOrAdd } from '../../../../common/collections.ts';
import { inContext, UserError } from '../../../../common/errors/user-error.ts';
import { printable, quote } from '../../../../common/text/printable.ts';
import { checkDepth, checkEntryCount } from '../../../sources/tree.ts';
import { isYamlMap, type YamlMap, type YamlValue } from '../yaml.ts';
import { type CaseKeys, type Inherited, isCase, readCaseKeys, readGroupKeys, readInherited } from './keys.ts';

const NAME = /^\w[\w.-]*$/;
/** The folders of data/, in the order in which their cases are numbered. Any others follow. */
const FOLDERS = ['sample', 'secret', 'invalid_output', 'invalid_answer', 'invalid_input', 'valid_output'];
const GROUP_FILES = ['test_group.yaml', 'testdata.yaml'];

export interface CaseRule extends Omit<CaseKeys, 'counts'>, Inherited {
  /** The case's path from data/. */
  name: string;
  /** For an included case: the name of the case itself. */
  original?: string;
  seed: number;
  /** Whether the case is meant to repeat another, by `include` or `count`. */
  isRepeat: boolean;
}

export interface GeneratorRules {
  cases: CaseRule[];
  /** The groups' settings, by their file's path from data/. */
  settings: Map<string, YamlValue>;
}

function mistake(message: string): UserError {
  return new UserError('import', message);
}

function seedOf(salt: string, count: number, command: string): number {
  const hash = createHash('sha512').update(`${salt}${count === 1 ? '' : `:${count - 1}`}${command.trim()}`);
  return hash.digest().readUInt32BE(60) % 2 ** 31;
}

/** The suffix of each name under `count`. Consecutive numbers are padded to one width, sign included. */
function suffixesOf(counts: number[]): string[] {
  const isConsecutive = Math.max(...counts) - Math.min(...counts) === counts.length - 1;
  const width = isConsecutive ? Math.max(...counts.map((count) => String(count).length)) : 0;
  return counts.map((count) =>
    count < 0 ? `--${String(-count).padStart(width - 1, '0')}` : `-${String(count).padStart(width, '0')}`,
  );
}

function numbered(number: number, last: number, key: string): string {
  return String(number).padStart(String(last).length, '0') + (key && `-${key}`);
}

function keysInOrder(item: YamlMap, folder: string): string[] {
  const keys = Object.keys(item).toSorted();
  const place = (key: string): number => (FOLDERS.indexOf(key.replace(/s$/, '')) + 1 || Infinity) - 1;
  return folder === '.' ? keys.toSorted((left, right) => place(left) - place(right) || 0) : keys;
}

class RuleReader {
  readonly settings = new Map<string, YamlValue>();
  /** How many cases have got a number. They are counted through the whole file, and groups within their folder. */
  numberedCases = 0;
  readonly #lastNumber: number;
  readonly #fill: (text: string) => string;
  /** For `include`: the cases that each use of a key stands for. */
  readonly #byKey = new Map<string, CaseRule[][]>();
  #made = 0;

  constructor(lastNumber: number, fill: (text: string) => string) {
    this.#lastNumber = lastNumber;
    this.#fill = fill;
  }

  readGroup(folder: string, yaml: YamlMap, above: Inherited): CaseRule[] {
    checkDepth(folder.split('/').length);
    const where = printable(path.join('data', folder));
    const inherited = inContext(where, () => readInherited(yaml, above));
    const { items, isNumbered, include } = inContext(where, () => readGroupKeys(yaml));
    for (const file of GROUP_FILES) if (yaml[file]) this.settings.set(path.join(folder, file), yaml[file]);
    const included = inContext(where, () => this.#included(include, folder));

    const hasGroup = (item: YamlMap): boolean => !Object.values(item).every(isCase);
    const lastGroup = items.filter(hasGroup).length;
    let groups = 0;
    const own = items.flatMap((item) => {
      // The keys of one item share their number.
      const before = this.numberedCases;
      if (hasGroup(item)) groups++;
      return keysInOrder(item, folder).flatMap((key) => {
        const value = item[key] ?? (folder === '.' ? {} : null);
        const nameOf = (index: number): string => {
          if (!isNumbered) return key;
          if (!isCase(value)) return numbered(groups, lastGroup, key);
          this.numberedCases = Math.max(this.numberedCases, before + index + 1);
          return numbered(before + index + 1, this.#lastNumber, key);
        };
        const placeOf = (index: number, suffix = ''): string => {
          const name = nameOf(index) + suffix;
          if (NAME.test(name)) return path.join(folder, name);
          throw mistake(`${where}: ${quote(name)} cannot be the name of a case or a group`);
        };
        const rules =
          isYamlMap(value) && !isCase(value)
            ? this.readGroup(placeOf(0), value, inherited)
            : inContext(`${where}/${printable(nameOf(0))}`, () => this.#readCase(value, inherited, placeOf));
        getOrAdd(this.#byKey, key, () => []).push(rules);
        return rules;
      });
    });
    const names = new Set(own.map(({ name }) => name));
    const clash = included.find(({ name }) => names.has(name));
    if (clash) throw mistake(`${where}: the included case ${path.basename(clash.name)} has a namesake there`);
    return [...own, ...included];
  }

  #readCase(
    yaml: YamlValue,
    above: Inherited,
    placeOf: (index: number, suffix?: string) => string,
  ): CaseRule[] {
    const inherited = isYamlMap(yaml) ? readInherited(yaml, above) : above;
    const { counts, generate, ...keys } = readCaseKeys(yaml);
    const suffixes = counts ? suffixesOf(counts) : [];
    checkEntryCount((this.#made += counts?.length ?? 1));
    return (counts ?? [1]).map((count, index) => {
      const filled = generate && this.#fill(generate);
      const command = counts ? filled?.replaceAll('{count}', String(count)) : filled;
      return {
        ...inherited,
        ...keys,
        name: placeOf(index, suffixes[index]),
        generate: command,
        seed: seedOf(inherited.salt, count, command ?? ''),
        isRepeat: index > 0 && !/\{(count|seed(:\d+)?)\}/.test(generate ?? ''),
      };
    });
  }

  #included(keys: string[], folder: string): CaseRule[] {
    const rules = keys.flatMap((key) => {
      const [found, another] = this.#byKey.get(key) ?? [];
      if (found && !another) return found;
      throw mistake(
        `include: ${quote(key)} is the key of ${found ? 'several' : 'no'} earlier cases or groups`,
      );
    });
    const byName = new Map<string, CaseRule>();
    for (const rule of rules) {
      const name = path.join(folder, path.basename(rule.name));
      // A case may arrive through several groups, and its files tell it from a namesake.
      if ((byName.get(name) ?? rule).files !== rule.files)
        throw mistake(`include: two different cases are named ${path.basename(name)}`);
      byName.set(name, { ...rule, name, original: rule.original ?? rule.name, isRepeat: true });
    }
    checkEntryCount((this.#made += byName.size));
    return [...byName.values()];
  }
}

/** `fill` puts the package's constants into a command. */
export function readRules(root: YamlMap, fill: (text: string) => string): GeneratorRules {
  const read = (reader: RuleReader): CaseRule[] =>
    reader.readGroup('.', root, { solution: undefined, salt: '', retries: 1 });
  // The width of the numbers depends on the last one, so the file is read twice.
  const counter = new RuleReader(0, fill);
  read(counter);
  const reader = new RuleReader(counter.numberedCases, fill);
  return { cases: read(reader), settings: reader.settings };
}
