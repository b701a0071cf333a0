import type { VNode } from 'preact';
import type { Conclusion } from '../../text/comparison/conclusion.ts';
import type { PageProblem } from '../../view/page.ts';
import { phrasesOf } from './mentions.ts';
import { linkTo } from './route.ts';

const TONE_MARKS = { good: '✓', bad: '✕', neutral: 'i', open: '?' };
const EVIDENCE_START = / (\((?:[\d.]+% interval|exactly\)).*)/;

/** `problems` are those whose cases the conclusion may name. */
export function Statement({
  conclusion,
  problems,
}: {
  conclusion: Conclusion;
  problems: PageProblem[];
}): VNode {
  const [claim = '', evidence] = conclusion.text.split(EVIDENCE_START, 2);
  const linked = (sentence: string): (VNode | string)[] =>
    phrasesOf(problems, conclusion, sentence).map(({ text, route }) =>
      route ? <a href={linkTo(route)}>{text}</a> : text,
    );
  return (
    <div class={`statement ${conclusion.tone}`}>
      <span class="mark" aria-hidden="true">
        {TONE_MARKS[conclusion.tone]}
      </span>
      <div>
        <p>
          {linked(claim)} <span class="evidence">{evidence}</span>
        </p>
        {conclusion.notes.map((note) => (
          <p class="note">{linked(note)}</p>
        ))}
      </div>
    </div>
  );
}
