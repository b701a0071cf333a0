// From `[visualiser]` to what shows a case.
import * as path from 'node:path';
import { UserError } from '../../../common/errors/user-error.ts';
import { isAddress, type VisualiserSpec } from '../../../model/problem/visualiser.ts';
import { describeTool, type ToolConfig, type ToolHome } from '../../programs/tools/describe.ts';

const ROLE = {
  name: 'visualiser',
  standardArguments: ['{input}', '{output}'],
  placeholders: ['input', 'output', 'answer', 'transcript', 'seed', 'solution', 'dir'],
};

/** Resolves `web`. A saved page need not exist until it is opened, as it is often left out of a repository. */
function describeWeb(web: string, folder: string): string {
  if (isAddress(web) && URL.canParse(web)) return web;
  if (web !== '' && !web.includes('://')) return path.resolve(folder, web);
  throw new UserError('config', 'web: expected an http or https address, or the path of a saved page');
}

export function describeVisualiser(
  config: (ToolConfig & { web?: string | undefined }) | undefined,
  home: ToolHome,
): VisualiserSpec | undefined {
  const { web, ...tool } = config ?? {};
  const hasTool = Object.keys(tool).length > 0;
  if (!hasTool && web === undefined) return undefined;
  return {
    // The visualiser's sources are kept apart from those of the judging tools, which `--watch` follows.
    tool: hasTool ? describeTool(tool, ROLE, { ...home, sources: [] }) : null,
    web: web === undefined ? null : describeWeb(web, home.folder),
  };
}
