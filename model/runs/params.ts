/** Environment variables for a solution, by name. */
export type Params = Record<string, string>;

/** Parameters as `--param` takes them, where a bare comma would start another value. */
export function paramSettings(params: Record<string, unknown>): string[] {
  return Object.entries(params).map(([name, value]) => `${name}=${String(value).replaceAll(',', '\\,')}`);
}

/** Starts the record of an inherited value that may be a secret. The solution gets the value from the environment. */
export const HASHED = 'hash:';

export function isHashed(value: string): boolean {
  return value.startsWith(HASHED) && /^[\da-f]{8}$/.test(value.slice(HASHED.length));
}
