// Numbers as every kind of report writes them.
import { formatBytes, formatDuration, KIB } from '../../common/text/units.ts';
import { withThousands } from '../../common/text/wording.ts';

export const NONE = '–';

export function formatScore(score: number | null): string {
  if (score === null) return NONE;
  return Math.abs(score) < 100
    ? String(Number(score.toPrecision(5)))
    : withThousands(Number(score.toFixed(2)));
}

export function formatTime(ms: number | null): string {
  return ms === null ? NONE : formatDuration(ms);
}

export function formatMemory(kib: number | null): string {
  return kib === null ? NONE : formatBytes(kib * KIB);
}

export function formatRelative(relative: number | null): string {
  return relative === null ? NONE : `${(relative * 100).toFixed(2)}%`;
}

/** Writes a percentage with as many digits as its size deserves. */
export function formatPercent(fraction: number): string {
  if (!Number.isFinite(fraction)) return fraction < 0 ? '-∞' : '∞';
  const percent = fraction * 100;
  const text = Math.abs(percent) >= 1 ? percent.toFixed(1) : String(Number(percent.toPrecision(2)));
  return `${text}%`;
}

export function formatChange(fraction: number): string {
  return (fraction > 0 ? '+' : '') + formatPercent(fraction);
}

/** How many times as fast a change in time makes the faster one. */
export function formatFactor(change: number): string {
  const value = 1 / Math.max(0, 1 - Math.abs(change));
  return value === Infinity ? '∞' : `${value.toFixed(value < 2 ? 2 : 1)}×`;
}

export function formatSpeed(change: number): string {
  return `${formatFactor(change)} as ${change < 0 ? 'slow' : 'fast'}`;
}

export function formatDate(epochMs: number): string {
  const local = new Date(epochMs - new Date(epochMs).getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, 16).replace('T', ' ');
}

export function wholeSeconds(ms: number): string {
  return formatDuration(Math.max(1, Math.round(ms / 1000)) * 1000);
}
