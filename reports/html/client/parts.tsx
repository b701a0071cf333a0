// The small pieces that sections are made of.
import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';
import { isFailure, type Verdict } from '../../../scorer/problem.ts';
import { formatChange, NONE } from '../../text/format.ts';
import type { PageComparison } from '../../view/page.ts';

const DIFF_CLASSES: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'hunk' };
const SIGNS = { '+': '+', '-': '−' };

interface CardProps {
  title: string;
  /** The id of a card that links lead to, which lets it take the focus. */
  anchor?: string;
  controls?: ComponentChildren;
  note?: ComponentChildren;
  children: ComponentChildren;
}

export function Card({ title, anchor, controls, note, children }: CardProps): VNode {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id} id={anchor} tabIndex={anchor ? -1 : undefined}>
      <header>
        <h3 id={id}>{title}</h3>
        <div class="controls">{controls}</div>
      </header>
      {children}
      {note && <p class="note">{note}</p>}
    </section>
  );
}

interface ChoiceProps {
  label: string;
  options: string[];
  chosen: number;
  onChoose: (index: number) => void;
}

export function Choice({ label, options, chosen, onChoose }: ChoiceProps): VNode {
  const id = useId();
  return (
    <span class="choice">
      <label for={id}>{label}</label>
      <select id={id} value={chosen} onChange={(event) => onChoose(Number(event.currentTarget.value))}>
        {options.map((option, index) => (
          <option value={index}>{option}</option>
        ))}
      </select>
    </span>
  );
}

/** A version's name, which breaks before its id where there is no room. */
export function Label({ text }: { text: string }): VNode {
  return <span class="label">{text.split(/(?=@)/).flatMap((part) => [part, <wbr />])}</span>;
}

export function VerdictBadge({ verdict }: { verdict: Verdict }): VNode {
  const tone = verdict === 'AC' ? 'good' : isFailure(verdict) ? 'bad' : 'open';
  return <span class={`badge ${tone}`}>{verdict}</span>;
}

export function toneOfChange(change: number): string {
  return change > 0 ? 'gain' : change < 0 ? 'loss' : 'muted';
}

function Change({ value }: { value: number | null | undefined }): VNode {
  if (typeof value !== 'number') return <span class="muted">{NONE}</span>;
  return <span class={toneOfChange(value)}>{formatChange(value)}</span>;
}

/** A case's change. Between verdicts, a percentage would be taken for one of time. */
export function CaseChange({
  comparison,
  index,
}: {
  comparison: PageComparison;
  index: number;
}): VNode | null {
  const value = comparison.changes[index];
  if (comparison.metric !== 'verdicts') return <Change value={value} />;
  if (!value) return null;
  return value > 0 ? <span class="gain">mended</span> : <span class="loss">new failure</span>;
}

/** A line's sign stands apart in a margin, where it cannot be read as part of a number. `names` replace the signs. */
export function Diff({ lines, names = SIGNS }: { lines: string[]; names?: Record<string, string> }): VNode {
  return (
    <pre class="diff" tabIndex={0}>
      {lines.map((line) => {
        const sign = line.charAt(0);
        return (
          <span class={DIFF_CLASSES[sign]}>
            <i>{names[sign]} </i>
            <code>{sign === '@' ? line : line.slice(1)}</code>
          </span>
        );
      })}
    </pre>
  );
}

interface TableProps {
  /** The headings, of which those in `textColumns` are set flush left. */
  columns: ComponentChildren[];
  textColumns: number[];
  /** The columns that a phone has no room for. */
  minorColumns?: number[];
  rows: ComponentChildren[][];
}

export function Table({ columns, textColumns, minorColumns = [], rows }: TableProps): VNode {
  const classOf = (column: number): string =>
    [textColumns.includes(column) && 'text', minorColumns.includes(column) && 'minor']
      .filter(Boolean)
      .join(' ');
  return (
    <div class="scroll">
      <table>
        <thead>
          <tr>
            {columns.map((name, column) => (
              <th class={classOf(column)}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr>
              {row.map((cell, column) => (
                <td class={classOf(column)}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** With `storage`, the choice outlasts a reload. A report has none, as it may be shown where storage is forbidden. */
export function ThemeButton({ storage }: { storage?: Storage }): VNode {
  const [chosen, setChosen] = useState(storage?.getItem('theme') ?? '');
  useLayoutEffect(() => {
    document.documentElement.style.colorScheme = chosen;
  }, [chosen]);
  const [system] = useState(() => matchMedia('(prefers-color-scheme: dark)'));
  const [isSystemDark, setSystemDark] = useState(() => system.matches);
  useLayoutEffect(() => system.addEventListener('change', ({ matches }) => setSystemDark(matches)), [system]);
  const isDark = chosen ? chosen === 'dark' : isSystemDark;
  const toggle = (): void => {
    const theme = isDark ? 'light' : 'dark';
    storage?.setItem('theme', theme);
    setChosen(theme);
  };
  return <button onClick={toggle}>{isDark ? 'Light theme' : 'Dark theme'}</button>;
}
