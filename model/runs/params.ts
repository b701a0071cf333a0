/** A solution's parameters, by name. Each is an environment variable, and replaces the literal that is marked with its name. */
export type Params = Record<string, string>;

/** Spells parameters as `--param` takes them. Commas are escaped, as a bare one would start another value. */
export function paramSettings(params: Record<string, unknown>): string[] {
  return Object.entries(params).map(([name, value]) => `${name}=${String(value).replaceAll(',', '\\,')}`);
}

/** The prefix of an inherited value that may be a secret, and so is stored only as a hash. */
export const HASHED = 'hash:';

export function isHashed(value: string): boolean {
  return value.startsWith(HASHED) && /^[\da-f]{8}$/.test(value.slice(HASHED.length));
}

export function paramsNamed(params: Params, isKept: (name: string) => boolean): Params {
  return Object.fromEntries(Object.entries(params).filter(([name]) => isKept(name)));
}
