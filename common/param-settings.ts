/** Parameters as `--param` takes them, where a bare comma would start another value. */
export function paramSettings(params: Record<string, string>): string[] {
  return Object.entries(params).map(([name, value]) => `${name}=${value.replaceAll(',', '\\,')}`);
}
