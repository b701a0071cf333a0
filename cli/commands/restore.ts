import { lines } from '../../reports/terminal/layout/style.ts';
import { describeRestored, renderBestChoice } from '../../reports/terminal/standing.ts';
import { commandFor } from '../output/present.ts';

export const main = commandFor('restore', {
  render: ({ files, version, choice }, screen) =>
    lines([describeRestored(files, version), choice && renderBestChoice(choice, screen)]),
});
