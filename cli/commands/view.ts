import { printable } from '../../common/text/printable.ts';
import type { OperationEvent } from '../../reports/json/types/events.ts';
import { viewTitle } from '../../reports/text/view-title.ts';
import { openBrowser } from '../output/open-browser.ts';
import { commandFor } from '../output/present.ts';
import { print } from '../output/print.ts';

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

export const main = commandFor('view', {
  isInterruptible: true,
  onEvent(event, { json, open }) {
    print(textOf(event), json ? process.stderr : process.stdout);
    if (open && event.type === 'viewing' && event.url !== null) void openBrowser(event.url);
  },
  render: ({ message }) => message,
});
