/** For text that may repeat a mistyped URL. It errs towards hiding: up to the last @ of the line, and any query. */
export function hidePasswords(text: string): string {
  return text.replace(/(\w:\/\/)(?!:PASSWORD@).*@/g, '$1***@').replace(/(\w:\/\/[^\s?]*\?)\S+/g, '$1***');
}

export function hasPasswordIn(words: string[]): boolean {
  return words.some((word) => hidePasswords(word) !== word);
}
