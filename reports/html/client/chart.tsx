import { plot, type PlotOptions } from '@observablehq/plot';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

const LONGEST_TICK = 26;

interface ChartProps {
  /** What the chart shows, for a screen reader. */
  label: string;
  /** Keep this function memoised: a new one draws the chart again. */
  draw: (width: number) => PlotOptions;
}

/** Cuts out the middle, as names tend to differ at their ends. */
export function shortTick(text: string): string {
  const half = LONGEST_TICK / 2;
  return text.length > LONGEST_TICK ? `${text.slice(0, half - 1)}…${text.slice(-half)}` : text;
}

/** Colours are CSS variables, so a change of theme needs no drawing. */
export function Chart({ label, draw }: ChartProps): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = holder.current;
    if (!element) return undefined;
    let drawnWidth = 0;
    const redraw = (): void => {
      const width = element.clientWidth;
      if (width === drawnWidth) return;
      drawnWidth = width;
      element.replaceChildren(
        plot({ width, style: { font: 'inherit', overflow: 'visible' }, ...draw(width) }),
      );
      // There may be thousands, and the table of cases leads to all that they do.
      for (const link of element.querySelectorAll('a')) link.setAttribute('tabindex', '-1');
    };
    redraw();
    addEventListener('resize', redraw);
    return () => removeEventListener('resize', redraw);
  }, [draw]);
  return <div class="chart" role="img" aria-label={label} ref={holder} />;
}
