// An exported variable that a solution reads is one of its parameters, and is recorded like any other.
import { UserError } from '../../../common/errors/user-error.ts';
import { hashBytes } from '../../../model/content.ts';
import { HASHED, isHashed, type Params } from '../../../model/runs/params.ts';
import { baseEnvironment } from '../../process/environment.ts';
import { LANGUAGES } from '../../programs/languages/index.ts';
import type { Host } from '../../system/host.ts';
import type { Entry } from './entry.ts';
import { marksOf } from './marks/index.ts';

/** Variables that are never recorded: most logins have them, and they are common names in code too. */
const OF_EVERY_LOGIN =
  /^(PATH|HOME|TMPDIR|TMP|TEMPDIR|USER|LOGNAME|SHELL|SHLVL|TERM|PWD|OLDPWD|HOSTNAME|LANG|LINES|COLUMNS|RUST_BACKTRACE)$/;
const READS_VARIABLES = /(get|lookup|expand)env|expandvars|environ|\benv\b/i;
/** A language that the user has added may be a shell. In the built-in ones, `$x` is a macro, a template or TeX. */
const READS_IN_ANY_LANGUAGE = new RegExp(String.raw`${READS_VARIABLES.source}|\$[{(]*\w`, 'i');
const NUMBER_OR_WORD = /^([+-]?\d{0,9}\.?\d{0,9}(e[+-]?\d{1,3})?|[a-z][a-z_-]{0,11}\d?)$/i;
const NAME_OF_A_SECRET = /KEY|TOKEN|SECRET|PASSW|PASS$|PWD|PIN$|AUTH|CRED|COOKIE|SESSION/i;

function hashed(name: string, value: string): string {
  return HASHED + hashBytes(`${name}=${value}`).slice(0, 8);
}

function recorded(name: string, value: string): string {
  return NUMBER_OR_WORD.test(value) && !NAME_OF_A_SECRET.test(name) ? value : hashed(name, value);
}

/** The exported variables that a source may read. Any word counts, as a macro may make it a string. */
function variablesReadBy({ version, setup }: Entry, host: Host): Params {
  const language = LANGUAGES.find(({ name }) => name === setup.build.language);
  const reads = language ? (language.readsVariables ?? READS_VARIABLES) : READS_IN_ANY_LANGUAGE;
  const { source, includes } = version;
  const text = [source, ...includes.values()].map(({ bytes }) => bytes.toString('latin1')).join('\n');
  const words = new Set(reads.test(text) ? text.match(/[A-Za-z]\w*/g) : []);
  // A marked constant is not read from the environment, unless the source also has its name as a string.
  for (const name of marksOf(version).keys())
    if (!new RegExp(`["']${name}["']`).test(text)) words.delete(name);
  return Object.fromEntries(
    Object.entries(baseEnvironment('inherited', host))
      .filter(([name]) => words.has(name) && !OF_EVERY_LOGIN.test(name))
      .map(([name, value]) => [name, recorded(name, value)]),
  );
}

export interface RunVariables {
  params: Params;
  /** Exported variables that the source reads and that are not among the parameters. The solution must not see them. */
  withheld: string[];
}

/** `inherits` is false where solutions do not get this environment, as on a queue. */
export function variablesOfRun(entry: Entry, host: Host, inherits: boolean): RunVariables {
  const { params, setup, solution } = entry;
  const isOpen = !setup.asContest && !setup.flags.sandbox;
  for (const [name, value] of Object.entries(params).filter(([, own]) => isHashed(own))) {
    if (!isOpen || !inherits || value !== hashed(name, host.env[name] ?? ''))
      throw new UserError(
        'invalid-value',
        `${solution} ran with ${name} set to a value of which only a hash is stored`,
        `Give the value with --param ${name}=…, or export it and run on this machine.`,
      );
  }
  const others = Object.entries(isOpen ? variablesReadBy(entry, host) : {}).filter(
    ([name]) => !Object.hasOwn(params, name),
  );
  // A stored run is repeated with the variables that it had, and no others.
  const added = setup.recordsVariables ? [] : others.filter(([, value]) => inherits || !isHashed(value));
  return {
    params: { ...Object.fromEntries(added), ...params },
    withheld: others.filter((variable) => !added.includes(variable)).map(([name]) => name),
  };
}
