import * as path from 'node:path';
import { packageRoot, readFile } from '../../runner/system/files.ts';

/** The script and the style sheet that the build made for a page. */
export function readClient(page: 'report' | 'dashboard'): { script: string; style: string } {
  const read = (extension: string): string =>
    readFile(path.join(packageRoot(), `dist/${page}-client.${extension}`)).toString();
  return { script: read('js'), style: read('css') };
}
