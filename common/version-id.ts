/** The name of a version that users see and type. */
export function versionId(hash: string): string {
  return hash.slice(0, 8);
}
