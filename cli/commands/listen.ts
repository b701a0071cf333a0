import type { Core } from '../../api/session/core.ts';
import type { OperationEvent } from '../../api/types/events.ts';
import type { ListenOptions } from '../../api/types/options.ts';
import { plural, printable } from '../../common/text/printable.ts';
import type { Flags } from '../command-definition.ts';
import { printError } from '../errors.ts';
import type { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { print } from '../output.ts';
import { optionsOf, present } from '../present.ts';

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

export function main(arbiter: Core, flags: Flags<ListenOptions>): Promise<ExitCode> {
  return present(arbiter, arbiter.listen(optionsOf(flags), { signal: interruptSignal() }), flags, {
    onEvent(event) {
      if (event.type === 'problem-refused') printError(event.error);
      print(linesOf(event).map(printable).join('\n'), flags.json ? process.stderr : process.stdout);
    },
    render: () => '',
  });
}
