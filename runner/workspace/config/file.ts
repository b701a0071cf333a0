import { parse, TomlError } from 'smol-toml';
import { NO_BYTES } from '../../../common/bytes.ts';
import { inContext, UserError } from '../../../common/errors/user-error.ts';
import { cleanText } from '../../../common/text/clean-text.ts';
import { MIB } from '../../../common/text/units.ts';
import { readFile, statOf } from '../../system/files.ts';

export function parseToml(bytes: Buffer): Record<string, unknown> {
  const text = cleanText(bytes).toString();
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const cause = error.message.split('\n')[0]?.replace('Invalid TOML document: ', '');
    const line = text.split('\n')[error.line - 1]?.trim().slice(0, 80) ?? '';
    const hint = /^\w+\s*=\s*[^"'[{]+$/.test(line)
      ? `Text needs straight double quotes in TOML: ${line}`
      : undefined;
    throw new UserError('config', `line ${error.line}, column ${error.column}: ${cause}`, hint);
  }
}

/** Parses a TOML file and interprets it, naming the file in any error. A missing file reads as an empty one. */
export function readConfig<T>(file: string, interpret: (toml: Record<string, unknown>) => T): T {
  const bytes = statOf(file) ? readFile(file, MIB) : NO_BYTES;
  return inContext(file, () => interpret(parseToml(bytes)), 'config');
}
