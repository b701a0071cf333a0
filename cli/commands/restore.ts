import { lines } from '../../reports/terminal/layout/style.ts';
import { describeRestored, renderBestChoice } from '../../reports/terminal/standing.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('restore', {
  render: ({ files, version, marked, choice }, screen) =>
    lines([describeRestored(files, version, marked), choice && renderBestChoice(choice, screen)]),
});
