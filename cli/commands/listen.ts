import { printable } from '../../common/text/printable.ts';
import { plural } from '../../common/text/wording.ts';
import type { OperationEvent } from '../../reports/json/types/events.ts';
import { printError } from '../output/errors.ts';
import { commandFor } from '../output/present.ts';
import { print } from '../output/print.ts';

function linesOf(event: OperationEvent): string[] {
  if (event.type === 'listening')
    return [
      `Listening on port ${event.port}, for ${event.folder}/. Click Competitive Companion's green plus; Ctrl-C ends.`,
      event.templates.length > 0
        ? `Each problem gets a copy of ${event.templates.join(' and ')}.`
        : 'With a template.cpp (or .py, .java, …) here, each problem would get a copy.',
    ];
  if (event.type !== 'problem-received') return [];
  const { folder, cases, isNew, sources, notes } = event;
  const arrival = isNew ? `Received ${folder}: ${plural(cases, 'case')}` : `${folder} is here already`;
  return [
    sources.length > 0 ? `${arrival}. Wrote ${sources.join(' and ')}` : arrival,
    ...notes.map((note) => `note: ${note}`),
  ];
}

export const main = commandFor('listen', {
  isInterruptible: true,
  onEvent(event, { json }) {
    if (event.type === 'problem-refused') printError(event.error);
    print(linesOf(event).map(printable).join('\n'), json ? process.stderr : process.stdout);
  },
  render: () => '',
});
