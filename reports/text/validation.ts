import type { Check } from '../../common/checklist.ts';
import { plural } from '../../common/text/wording.ts';

/** The answer of `validate`: its first word, and the rest of the sentence. */
export function goOrNoGo(label: string, checks: Check[]): { word: 'GO:' | 'NO-GO:'; text: string } {
  const having = (wanted: Check['status']): string[] =>
    checks.filter(({ status }) => status === wanted).map(({ name }) => name);
  const [failed, warned] = [having('fail'), having('warn')];
  if (failed.length > 0)
    return { word: 'NO-GO:', text: `${label} is not safe to submit. It fails on: ${failed.join(', ')}.` };
  const caution = warned.length > 0 ? `, with ${plural(warned.length, 'warning')}: ${warned.join(', ')}` : '';
  return { word: 'GO:', text: `${label} is safe to submit${caution}.` };
}
