/** Hides passwords in URLs, even mistyped ones: everything up to the line's last @, and any query. */
export function hidePasswords(text: string): string {
  return text.replace(/(\w:\/\/)(?!:PASSWORD@).*@/g, '$1***@').replace(/(\w:\/\/[^\s?]*\?)\S+/g, '$1***');
}

export function hasPasswordIn(words: string[]): boolean {
  return words.some((word) => hidePasswords(word) !== word);
}
