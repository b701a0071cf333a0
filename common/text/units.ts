// Parses and formats durations and sizes. A number without a unit is refused as ambiguous.
import { UserError } from '../errors/user-error.ts';
import { quote } from './printable.ts';

export const KIB = 1024;
export const MIB = 1024 * KIB;
export const GIB = 1024 * MIB;

interface Quantity {
  noun: string;
  units: [RegExp, number][];
  /** The two units that a bare number most likely meant. */
  likely: [string, string];
  examples: string;
}

const DURATION: Quantity = {
  noun: 'duration',
  units: [
    [/^(ms|msecs?|milliseconds?)$/, 1],
    [/^(s|secs?|seconds?|초|秒)$/, 1000],
    [/^(m|mins?|minutes?)$/, 60_000],
    [/^(h|hours?)$/, 3_600_000],
  ],
  likely: ['ms', 's'],
  examples: '"2s", "1.5s" or "2000ms"',
};

// Contests write MB and mean 2^20 bytes.
const SIZE: Quantity = {
  noun: 'size',
  units: [
    [/^(b|bytes?)$/, 1],
    [/^(k|ki?b|k(ilo|ibi)bytes?)$/, KIB],
    [/^(m|mi?b|m(ega|ebi)bytes?)$/, MIB],
    [/^(g|gi?b|g(iga|ibi)bytes?)$/, GIB],
  ],
  likely: ['KiB', 'MiB'],
  examples: '"256MiB", "256MB" or "1GiB"',
};

function parseQuantity(text: string, { noun, units, likely, examples }: Quantity): number {
  const [, digits, unit = ''] =
    /^(\d+(?:\.\d*)?|\.\d+)\s*([^\d\s.]*)$/.exec(text.normalize('NFKC').trim()) ?? [];
  if (digits !== undefined && unit === '') {
    throw new UserError(
      'invalid-value',
      `${digits} has no unit: write "${digits}${likely[0]}" or "${digits}${likely[1]}"`,
    );
  }
  const scale = units.find(([pattern]) => pattern.test(unit.toLowerCase()))?.[1];
  if (scale === undefined)
    throw new UserError('invalid-value', `expected a ${noun} such as ${examples}, got ${quote(text)}`);
  const value = Math.round(Number(digits) * scale);
  if (value < 1) throw new UserError('invalid-value', `expected a ${noun} above zero, got ${quote(text)}`);
  return value;
}

/** Returns milliseconds. */
export function parseDuration(text: string): number {
  const value = parseQuantity(text, DURATION);
  if (value > 168 * 3_600_000)
    throw new UserError('invalid-value', `${quote(text)} is above the limit of a week`);
  return value;
}

/** Returns bytes. */
export function parseSize(text: string, maxBytes = 1024 * GIB): number {
  const value = parseQuantity(text, SIZE);
  if (value > maxBytes)
    throw new UserError('invalid-value', `${quote(text)} is above the limit of ${formatBytes(maxBytes)}`);
  return value;
}

export function formatBytes(bytes: number): string {
  if (bytes < KIB) return `${bytes} B`;
  const [scale, unit] = bytes < MIB ? [KIB, 'KiB'] : bytes <= GIB ? [MIB, 'MiB'] : [GIB, 'GiB'];
  const value = bytes / scale;
  return `${Number(value.toFixed(value < 100 ? 1 : 0))} ${unit}`;
}

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Number(ms.toFixed(ms < 10 ? 1 : 0))} ms`;
  if (ms < 100_000) return `${Number((ms / 1000).toFixed(2))} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
  return `${Math.floor(seconds / 3600)} h ${Math.floor(seconds / 60) % 60} min`;
}
