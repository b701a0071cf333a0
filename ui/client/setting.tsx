import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Conclusion } from '../../reports/text/comparison/conclusion.ts';
import { adjust } from './place.ts';
import type { ViewProps } from './views/props.ts';

interface SettingProps {
  label: string;
  placeholder: string;
  value: string;
  /** The id of the message that says why the text was refused. */
  faultId?: string | undefined;
  onCommit: (value: string, input: HTMLInputElement) => void;
}

/** A text that takes effect on Enter or on leaving it. What is being typed outlasts the page's updates. */
export function Setting({ label, placeholder, value, faultId, onCommit }: SettingProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = value;
  }, [value]);
  return (
    <label class="choice">
      {label}
      <input
        ref={input}
        placeholder={placeholder}
        aria-invalid={faultId !== undefined}
        aria-describedby={faultId}
        onChange={(event) => onCommit(event.currentTarget.value.trim(), event.currentTarget)}
      />
    </label>
  );
}

/** The choice of cases, which every view of versions keeps. */
export function WhereSetting({ here, list }: ViewProps): VNode {
  return (
    <Setting
      label="Cases"
      placeholder={`all, or ${list.features[0] ?? 'N'} < 20`}
      value={here.where ?? ''}
      onCommit={(where) => adjust({ where })}
    />
  );
}

/** A headline that holds for only some cases says so. */
export function within(where: string | undefined, conclusion: Conclusion): Conclusion {
  return where ? { ...conclusion, text: `Where ${where}: ${conclusion.text}` } : conclusion;
}
