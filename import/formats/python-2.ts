// Judges used to run .py files with Python 2, so old packages do not say which Python they mean.
const STRINGS_AND_COMMENTS = /"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*/g;
const PRINT_STATEMENT = /(^|:)[ \t]*print(?:"|[ \t]+(?!(?:if|else|and|or|in|is|for)\b)[\w">])/m;
const OLD_CALL = /(?<![\w.])(?:raw_input|xrange)\(/;
/** Code for both Pythons defines those names, or asks which one it runs on. */
const FOR_BOTH = /\b(?:raw_input|xrange)\b(?!\()|\bdef (?:raw_input|xrange)\b|\bversion|\bNameError\b/;

/** Whether a source is Python 2, judged by its shebang, or else by code that Python 3 could not run. */
export function isPython2(source: string): boolean {
  const version = /^#!.*(?:python|pypy)([23])/.exec(source)?.[1];
  if (version !== undefined) return version === '2';
  const code = source.replace(STRINGS_AND_COMMENTS, (text) => (text.startsWith('#') ? '' : '""'));
  return PRINT_STATEMENT.test(code) || (OLD_CALL.test(code) && !FOR_BOTH.test(code));
}
