/** The name of a version that users see and type. */
export function versionId(hash: string): string {
  return hash.slice(0, 8);
}

/** Whether `name` is the version's id, or a longer prefix of its hash. */
export function isIdOf(hash: string, name: string): boolean {
  return name.startsWith(versionId(hash)) && hash.startsWith(name);
}
