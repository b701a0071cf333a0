// Finds the failing cases that a conclusion names, so that each can be a link.
import { VERDICTS } from '../../../scorer/problem.ts';
import type { Conclusion } from '../../text/comparison/conclusion.ts';
import type { PageProblem } from '../../view/page.ts';
import type { Route } from './route.ts';

export interface Phrase {
  text: string;
  route?: Route;
}

// A name such as `1` is a case only after these words.
const LEAD_IN = new RegExp(`\\b(${VERDICTS.join('|')}) on |new failures?: |such as `);
const NAME_END = /^(?:[.,:;]?(?: |$))/;

function routeTo(problem: PageProblem, conclusion: Conclusion, sentence: string, index: number): Route {
  const comparison = problem.comparisons.findIndex((other) => other.conclusion.text === conclusion.text);
  const pair = problem.comparisons[comparison];
  const named = problem.versions.findIndex(({ label }) => sentence.startsWith(`${problem.name}/${label}:`));
  const version = pair ? (sentence.startsWith('The base') ? pair.base : pair.candidate) : named;
  return {
    problem: problem.name,
    comparison: pair && `${comparison}`,
    case: problem.cases[index],
    version: version === -1 ? undefined : `${version}`,
  };
}

function problemOf(problems: PageProblem[], { text }: Conclusion, sentence: string): PageProblem | undefined {
  if (problems.length === 1) return problems[0];
  return (
    problems.find(({ name }) => sentence.startsWith(`${name}/`)) ??
    problems.find(({ comparisons }) => comparisons.some(({ conclusion }) => conclusion.text === text))
  );
}

/** `sentence` is the conclusion's text or one of its notes. */
export function phrasesOf(problems: PageProblem[], conclusion: Conclusion, sentence: string): Phrase[] {
  const problem = problemOf(problems, conclusion, sentence);
  const lead = LEAD_IN.exec(sentence);
  if (!problem || !lead) return [{ text: sentence }];
  let at = lead.index + lead[0].length;
  const phrases: Phrase[] = [{ text: sentence.slice(0, at) }];
  for (;;) {
    const rest = sentence.slice(at);
    const [name] = problem.cases
      .filter((other) => rest.startsWith(other) && NAME_END.test(rest.slice(other.length)))
      .toSorted((left, right) => right.length - left.length);
    if (name === undefined) break;
    phrases.push({ text: name, route: routeTo(problem, conclusion, sentence, problem.cases.indexOf(name)) });
    at += name.length;
    if (!lead[0].startsWith('new') || !sentence.startsWith(', ', at)) break;
    phrases.push({ text: ', ' });
    at += 2;
  }
  return [...phrases, { text: sentence.slice(at) }];
}
