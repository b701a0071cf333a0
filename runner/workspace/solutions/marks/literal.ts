// Reads a marked literal's value, and spells another value in the same way, so that its type stays.
import { UserError } from '../../../../common/errors/user-error.ts';
import { parseDecimal } from '../../../../common/text/decimal.ts';
import { quote } from '../../../../common/text/printable.ts';
import type { Token } from './line.ts';

const NUMBER_PARTS = /^(-?)(0x[\da-f_']*[\da-f]|[\d._']*[\d.](?:e[+-]?\d+)?)(.*)$/i;
const PLAIN_TEXT = /^[\w .,:+/-]*$/;
const WORD = /^[\w.]+$/;

function partsOf(literal: string): { value: number; digits: string; suffix: string } {
  const [, sign, digits = '', suffix = ''] = NUMBER_PARTS.exec(literal) ?? [];
  return { value: (sign ? -1 : 1) * Number(digits.replace(/[_']/g, '')), digits, suffix };
}

export function valueOfLiteral({ kind, text }: Token): string {
  if (kind === 'number') return String(partsOf(text).value);
  return kind === 'string' ? text.slice(1, -1) : text;
}

function spellNumber(literal: string, value: number, isWhole: boolean): string {
  const { value: old, digits, suffix } = partsOf(literal);
  const isReal = /^[^x]*[.e]/i.test(digits);
  if (value === old) return literal;
  if (isWhole && !isReal && !Number.isInteger(value))
    throw new UserError('invalid-value', `it is marked as a whole number, and ${value} is none`);
  return `${value}${isReal && /^-?\d+$/.test(String(value)) ? '.0' : ''}${suffix}`;
}

/** `isWhole` says that the mark allows only whole numbers. A value that would be code, and not a literal, is refused. */
export function spellLiteral({ kind, text }: Token, value: string, isWhole: boolean): string {
  const number = parseDecimal(value);
  if (kind === 'number' && number !== undefined) return spellNumber(text, number, isWhole);
  if (kind === 'string' && PLAIN_TEXT.test(value)) return `${text[0]}${value}${text[0]}`;
  if (kind === 'word' && WORD.test(value)) return value;
  throw new UserError('invalid-value', `${quote(value)} cannot be written in place of the ${kind} ${text}`);
}
