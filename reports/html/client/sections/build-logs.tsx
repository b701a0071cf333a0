import type { VNode } from 'preact';
import { Card } from '../parts.tsx';
import type { View } from '../view.ts';

/** What the compiler said of each version that it refused. */
export function BuildLogs({ view }: { view: View }): VNode {
  return (
    <>
      {view.problem.versions
        .filter(({ buildLog }) => buildLog !== '')
        .map(({ label, buildLog }) => (
          <Card key={label} title={`Why ${label} does not compile`}>
            <pre tabIndex={0}>{buildLog}</pre>
          </Card>
        ))}
    </>
  );
}
