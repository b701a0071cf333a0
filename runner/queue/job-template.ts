// A job template is what a run's jobs share: the build and the scorer. It is sent to each worker once, with
// all its files and without any local path.
import { canonicalJson } from '../../common/text/canonical-json.ts';
import type { BuildSpec } from '../../model/build-spec.ts';
import { bytesOf, type Contents, toContent } from '../../model/content.ts';
import {
  type FileRef,
  isChecker,
  type ScorerSpec,
  toolsOf,
  type ToolSpec,
} from '../../model/problem/tool-spec.ts';
import type { Job } from '../judge/executor.ts';
import { packTool, unpackTool } from '../programs/tools/portable.ts';

export type JobTemplate = Pick<Job, 'build' | 'scorer'>;

export interface PackedTemplate {
  hash: string;
  language: string;
  /** The template itself, and every file that it names. */
  contents: Contents;
}

export function filesOf({ build, scorer }: JobTemplate): FileRef[] {
  return [
    ...build.files,
    ...toolsOf(scorer).flatMap((tool) => [...(tool.build?.files ?? []), ...tool.files]),
  ];
}

function withTools(scorer: ScorerSpec, change: (tool: ToolSpec) => ToolSpec): ScorerSpec {
  if (!isChecker(scorer)) return scorer;
  return { ...scorer, tool: change(scorer.tool), checker: scorer.checker && change(scorer.checker) };
}

/** `forWorkers` may replace any of the builds. */
export function packTemplate(
  { build, scorer }: JobTemplate,
  sources: Contents,
  forWorkers: (build: BuildSpec) => BuildSpec,
): PackedTemplate {
  const available = new Map(sources);
  const pack = (tool: ToolSpec): ToolSpec =>
    packTool({ ...tool, build: tool.build && forWorkers(tool.build) }, available);
  const template = { build: forWorkers(build), scorer: withTools(scorer, pack) };
  const own = toContent(Buffer.from(canonicalJson(template)));
  const contents = new Map(filesOf(template).map(({ hash }) => [hash, bytesOf(available, hash)]));
  return { hash: own.hash, language: build.language, contents: contents.set(own.hash, own.bytes) };
}

/** Writes each tool's files to a folder on this machine. */
export function unpackTemplate(
  { build, scorer }: JobTemplate,
  contents: Contents,
  buildsFolder: string,
): JobTemplate {
  return { build, scorer: withTools(scorer, (tool) => unpackTool(tool, contents, buildsFolder)) };
}
