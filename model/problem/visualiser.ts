import { type ToolSpec, uses } from './tool-spec.ts';

/** A problem's `[visualiser]`. It takes no part in judging, so it is in no hash. */
export interface VisualiserSpec {
  /** A program that draws a picture. If it takes a `{solution}`, it plays the case in its own window instead. */
  tool: ToolSpec | null;
  /** The address of a page, or the absolute path of a saved one or of its folder. */
  web: string | null;
}

export function isAddress(web: string): boolean {
  return /^https?:\/\//i.test(web);
}

export function drawingTool(visualiser: VisualiserSpec | undefined): ToolSpec | undefined {
  const tool = visualiser?.tool;
  return tool && !uses(tool, 'solution') ? tool : undefined;
}
