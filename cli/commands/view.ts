import type { Core } from '../../api/session/core.ts';
import type { OperationEvent } from '../../api/types/events.ts';
import type { ViewOptions } from '../../api/types/options.ts';
import { printable } from '../../common/text/printable.ts';
import { viewTitle } from '../../reports/text/view-title.ts';
import type { Flags } from '../command-definition.ts';
import type { ExitCode } from '../exit-code.ts';
import { interruptSignal } from '../interrupt.ts';
import { openBrowser } from '../open-browser.ts';
import { print } from '../output.ts';
import { optionsOf, present } from '../present.ts';

const ADVICE = {
  web: 'In the web visualiser, until Ctrl-C:',
  picture: 'Its picture, until Ctrl-C:',
  window: "Replaying the stored output in the tester's window. Close that to end.",
};

function textOf(event: OperationEvent): string {
  if (event.type === 'visualiser-downloading') return `Downloading ${printable(event.address)}`;
  return event.type === 'viewing'
    ? `${viewTitle(event)}\n${ADVICE[event.kind]} ${event.url ?? ''}`.trim()
    : '';
}

export function main(
  arbiter: Core,
  name: string | undefined,
  { open, ...flags }: Flags<ViewOptions & { open: boolean }>,
): Promise<ExitCode> {
  const operation = arbiter.view({ ...optionsOf(flags), case: name }, { signal: interruptSignal() });
  return present(arbiter, operation, flags, {
    onEvent(event) {
      print(textOf(event), flags.json ? process.stderr : process.stdout);
      if (open && event.type === 'viewing' && event.url !== null) void openBrowser(event.url);
    },
    render: ({ message }) => message,
  });
}
