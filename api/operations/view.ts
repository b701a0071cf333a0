// Opens one stored case: in the contest's web visualiser, or else in its tester's window, or else as a picture.
import { whenAborted } from '../../common/async/when-aborted.ts';
import { inMemory } from '../../common/bytes.ts';
import { optionError, UserError } from '../../common/errors/user-error.ts';
import { printable } from '../../common/text/printable.ts';
import { versionId } from '../../common/text/version-id.ts';
import { isSelfReported } from '../../model/problem/rules.ts';
import { isAddress } from '../../model/problem/visualiser.ts';
import type { ResultRecord } from '../../model/runs/records.ts';
import type { ViewDocument } from '../../reports/json/types/documents.ts';
import type { ViewJson } from '../../reports/json/types/parts.ts';
import { viewTitle } from '../../reports/text/view-title.ts';
import { pictureAsPage } from '../../reports/view/stored-picture.ts';
import { downloadedSite } from '../../runner/judge/visualiser/download.ts';
import { replay } from '../../runner/judge/visualiser/replay.ts';
import { type ServeOptions, serveVisualiser } from '../../runner/judge/visualiser/server.ts';
import type { ReadyTool, ShownCase } from '../../runner/judge/visualiser/shown-case.ts';
import { foreignScriptsOf, readSavedSite, withLocalAddresses } from '../../runner/judge/visualiser/site.ts';
import type { Checked } from '../options/index.ts';
import type { ViewOptions } from '../options/names.ts';
import { chooseResult } from '../queries/stored/find-results.ts';
import { RunPictures } from '../queries/stored/pictures.ts';
import type { Scope } from '../scope/scope.ts';

const MAX_MISSING_REPORTED = 10;

type ServedPage = Pick<ServeOptions, 'site' | 'fields'>;
type ViewedResult = Omit<ViewJson, 'kind' | 'url'>;

async function webPage(
  scope: Scope,
  web: string,
  shown: ShownCase,
  { refresh }: ViewOptions,
): Promise<ServedPage> {
  const { workspace, signal } = scope;
  const onDownload = (): void => scope.emit({ type: 'visualiser-downloading', address: web });
  const site = withLocalAddresses(
    isAddress(web)
      ? await downloadedSite(web, { stateFolder: workspace.stateFolder, refresh, onDownload, signal })
      : readSavedSite(web),
  );
  for (const script of foreignScriptsOf(site))
    scope.warn(`the visualiser may not load ${printable(script)}; if it needs that, save both in a folder`);
  return {
    site,
    fields: {
      seed: shown.seed,
      input: inMemory(shown.input).toString(),
      output: inMemory(shown.output).toString(),
    },
  };
}

async function picturePage(pictures: RunPictures, result: ResultRecord): Promise<ServedPage> {
  return { site: { html: pictureAsPage(await pictures.pictureOf(result)), page: '/', files: new Map() } };
}

async function serve(
  scope: Scope,
  page: ServedPage,
  subject: ViewedResult,
  { port }: ViewOptions,
): Promise<ViewJson> {
  const missing = new Set<string>();
  const onMissing = (file: string): void => {
    if (missing.has(file) || missing.size === MAX_MISSING_REPORTED) return;
    missing.add(file);
    scope.warn(`the page asks for ${printable(file)}, which is not among its files`);
  };
  const server = await serveVisualiser({
    ...page,
    title: viewTitle(subject),
    port,
    onMissing,
    embeddedIn: scope.setup.embeddedIn,
  });
  const viewed = { ...subject, kind: page.fields ? 'web' : 'picture', url: server.url } as const;
  // The page may stay open for hours, in which it needs no history and must not hold up `clean`.
  await scope.release();
  scope.emit({ type: 'viewing', ...viewed });
  await whenAborted(scope.signal);
  await server.close();
  return viewed;
}

async function play(
  scope: Scope,
  player: ReadyTool,
  shown: ShownCase,
  subject: ViewedResult,
): Promise<ViewDocument> {
  const { toolbox, signal, workspace: host } = scope;
  const viewed = { ...subject, kind: 'window', url: null } as const;
  scope.emit({ type: 'viewing', ...viewed });
  try {
    return { schema: 1, ...viewed, message: await replay(player, shown, { host, toolbox, signal }) };
  } catch (error) {
    if (error !== signal.reason) throw error;
    return { schema: 1, ...viewed, message: '' };
  }
}

export async function perform(scope: Scope, options: Checked<'view'>): Promise<ViewDocument> {
  const { run, result } = await chooseResult(scope, options);
  if (result.verdict === 'CE')
    throw new UserError(
      'history',
      `${run.solution} did not compile in run ${run.id}, so there is nothing to view`,
    );
  const pictures = new RunPictures(scope, run);
  if (pictures.problemFault)
    scope.warn(`using only the tools stored with the run: ${pictures.problemFault.message}`);
  const { case: name, verdict, score } = result;
  const subject = {
    run: run.id,
    solution: run.solution,
    version: versionId(run.version),
    case: name,
    verdict,
    score,
    unchecked: isSelfReported(run.setup.rules) || undefined,
  };

  const web = options.picture ? null : pictures.visualiser.web;
  if (options.refresh && (web === null || !isAddress(web)))
    throw optionError('refresh', 'no web visualiser is downloaded for this view');
  const player = web === null && !options.picture ? pictures.playerOf(result) : undefined;
  if (player) return play(scope, player, pictures.load(result), subject);
  const page = await (web === null
    ? picturePage(pictures, result)
    : webPage(scope, web, pictures.load(result), options));
  return { schema: 1, ...(await serve(scope, page, subject, options)), message: '' };
}
