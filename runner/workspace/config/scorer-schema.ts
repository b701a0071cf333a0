// The keys of `[scorer]`: those that each kind declares, and those that name a program.
import * as z from 'zod/mini';
import { parsedText, table } from '../../../common/schema.ts';
import { parseDuration } from '../../../common/text/units.ts';
import type { ValueOf } from '../../../scorer/kind-entry.ts';
import { KIND_NAMES, type KindName, kindOf, type SCORER_KINDS } from '../../../scorer/kinds.ts';
import { casePatterns } from './group-schema.ts';
import { key, schemaOfSetting, word, words } from './keys.ts';

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
type AnySettings = (typeof SCORER_KINDS)[KindName]['settings'];
type SettingsShape = {
  [Key in KeysOf<AnySettings>]: z.ZodMiniOptional<z.ZodMiniType<SettingValue<Key>, SettingValue<Key>>>;
};
type SettingValue<Key extends string> = ValueOf<Extract<AnySettings, Record<Key, unknown>>[Key]>;

/** The keys of any table that names a program. */
export const toolKeys = {
  source: key('A source file or a folder of sources, which arbiter builds.', word),
  args: key('More arguments. They may hold placeholders such as {input}.', words),
  command: key(
    'A program and its arguments, to run as they are instead of `source`.',
    words.check(z.minLength(1)),
  ),
  time_limit: key('The time limit of this program. The default is "20s".', parsedText(parseDuration)),
};

/** The settings of all kinds. `describeScorer` refuses those of another kind than the chosen one. */
function settingsShape(): SettingsShape {
  const all = KIND_NAMES.flatMap((kind) => Object.entries(kindOf({ kind }).settings));
  const keys = all.map(([name, setting]) => {
    const kinds = KIND_NAMES.filter((kind) => name in kindOf({ kind }).settings);
    return [
      name,
      key(`${setting.description} For the kind ${kinds.join(' or ')}.`, schemaOfSetting(setting)),
    ];
  });
  return Object.fromEntries(keys) as SettingsShape;
}

export const scorerSchema = z.lazy(() => {
  const kinds = KIND_NAMES.map((kind) => `- ${kind}: ${kindOf({ kind }).description}`);
  const shape = {
    kind: key(['How an output is judged.', ...kinds].join('\n'), z.enum(KIND_NAMES)),
    ...settingsShape(),
    ...toolKeys,
    interactive: key('Whether the program talks with the solution on stdin and stdout.', z.boolean()),
    checker: key('The source of a checker that judges what a testlib interactor has written.', word),
    needs_answer: key('Whether a case with no answer is UNCHECKED.', z.boolean()),
  };
  const overrides = z.lazy(() => z.array(table({ ...shape, cases: casePatterns() })));
  return table({ ...shape, overrides: key('Other settings for some of the cases.', overrides) });
});

export type ScorerConfig = Omit<z.infer<typeof scorerSchema>, 'overrides'>;
