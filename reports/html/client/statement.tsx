import { type ComponentChildren, createContext, type VNode } from 'preact';
import { useContext } from 'preact/hooks';
import type { Conclusion } from '../../text/comparison/conclusion.ts';
import type { PageProblem } from '../../view/page.ts';
import { phrasesOf } from './mentions.ts';
import { linkTo } from './route.ts';

const TONE_MARKS = { good: '✓', bad: '✕', neutral: 'i', open: '?' };
const EVIDENCE_START = / (\((?:[\d.]+% interval|exactly\)).*)/;

/** How advice is shown. A report leaves its flags and commands as they are, and the dashboard has controls for them. */
export const AdviceWording = createContext((text: string): ComponentChildren => text);

/** `problems` are those whose cases the conclusion may name. */
export function Statement({
  conclusion,
  problems,
}: {
  conclusion: Conclusion;
  problems: PageProblem[];
}): VNode {
  const [claim = '', evidence] = conclusion.text.split(EVIDENCE_START, 2);
  const reword = useContext(AdviceWording);
  const linked = (sentence: string): ComponentChildren[] =>
    phrasesOf(problems, conclusion, sentence).map(({ text, route }) =>
      route ? <a href={linkTo(route)}>{text}</a> : reword(text),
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
