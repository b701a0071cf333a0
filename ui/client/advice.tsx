// Advice is written once, for the terminal. Here its flags and commands become the page's own controls.
import type { ComponentChildren, VNode } from 'preact';
import { OPERATIONS, type WorkspaceView } from '../protocol.ts';
import { formAddress } from './form/memory.ts';
import { addressFrom, addressOf, type Place } from './place.ts';
import { post, useAction } from './requests.ts';
import { ActionButton } from './states.tsx';

type Rule = [pattern: RegExp, show: (match: string[]) => ComponentChildren];

function ApplyButton({ run }: { run: number }): VNode {
  const action = useAction();
  const apply = async (): Promise<string[]> => [(await post<{ said: string }>('apply', { run })).said];
  return (
    <>
      <ActionButton action={action} work={apply} isPrimary>
        Apply
      </ActionButton>{' '}
      <span role="status" class={action.fault && 'loss'}>
        {action.fault?.message ?? action.said}
      </span>
    </>
  );
}

function rulesFor({ fields }: WorkspaceView, place: Place): Rule[] {
  const { problem, view } = place;
  const labels = new Map(
    OPERATIONS.toReversed()
      .flatMap((name) => fields[name] ?? [])
      .map(({ flag, label }) => [flag, label]),
  );
  const flags = `(${[...labels.keys()].join('|')})`;
  const labelOf = (flag = ''): string => labels.get(flag) ?? flag;
  return [
    [/arbiter tune --apply --run (\d+)/, ([, run]) => <ApplyButton run={Number(run)} />],
    [
      /Look closer with --where '(.+)'/,
      ([, where]) => (
        <a href={addressOf({ ...(view === 'compare' ? place : { problem }), where })}>
          Look at only those cases
        </a>
      ),
    ],
    [
      /arbiter (?:show|report) --run (\d+)/,
      ([, run]) => <a href={addressFrom(place, { view: 'run', run })}>open run {run}</a>,
    ],
    [
      /arbiter tune --resume(?: --budget (\w+))?/,
      ([, budget = '']) => (
        <a href={formAddress(place, 'tune', { resume: 'yes', budget })}>
          {budget ? 'extend' : 'resume'} the tuning…
        </a>
      ),
    ],
    [
      /arbiter compare ([\w./@-]+) ([\w./@-]+)$/,
      ([, base = '', candidate = '']) => (
        <a href={formAddress(place, 'compare', { base, candidate })}>compare the two…</a>
      ),
    ],
    [
      /add cases or --seeds to: arbiter best \S+$/,
      () => <a href={formAddress(place, 'best', {})}>start a race on more seeds…</a>,
    ],
    [/arbiter best \S+$/, () => <a href={formAddress(place, 'best', {})}>a race…</a>],
    [
      /arbiter forget (\d+)/,
      ([, run]) => <a href={addressFrom(place, { view: 'version', run })}>forget run {run}…</a>,
    ],
    [/arbiter run$/, () => <a href={formAddress(place, 'run', {})}>a run…</a>],
    // A command that the page has no control for keeps its flags.
    [/(?<=: )arbiter .*/, ([command]) => <code>{command}</code>],
    [new RegExp(`^${flags}(?=:)`), ([, flag]) => labelOf(flag)],
    [/--param (?=\w+=)/, () => ''],
    [new RegExp(`${flags}(?![\\w-])(?: FILE)?`), ([, flag]) => `“${labelOf(flag)}”`],
  ];
}

function applyRules(text: string, [rule, ...others]: Rule[]): ComponentChildren {
  if (!rule) return text;
  const match = rule[0].exec(text);
  if (!match) return applyRules(text, others);
  const rest = text.slice(match.index + match[0].length);
  return [
    applyRules(text.slice(0, match.index), others),
    rule[1](match),
    applyRules(rest, [rule, ...others]),
  ];
}

export function wordingOfPage(workspace: WorkspaceView, place: Place): (text: string) => ComponentChildren {
  const rules = rulesFor(workspace, place);
  return (text) => applyRules(text, rules);
}
