import type { Findings, StressFindings, ValidateFindings } from '../../analysis/findings.ts';
import { objectiveOf } from '../../analysis/objective.ts';
import { isJudged, summarise } from '../../analysis/summary.ts';
import { versionId } from '../../common/text/version-id.ts';
import { genArgsOf } from '../../model/problem/gen-args.ts';
import { isSelfReported, type ProblemRules } from '../../model/problem/rules.ts';
import type { ResultRecord, RunHeader, RunRecord } from '../../model/runs/records.ts';
import type { Judgement } from '../../scorer/problem.ts';
import { workersOf } from '../text/workers.ts';
import { pointsJson } from './points.ts';
import type {
  AnnotateDocument,
  BaselineDocument,
  ReportedDocument,
  ScoreDocument,
  ShowDocument,
  StressDocument,
  ValidateDocument,
} from './types/documents.ts';
import type { ResultJson, RunHeaderJson, RunJson, RunReferenceJson } from './types/parts.ts';

export function resultJson(result: ResultRecord, rules: ProblemRules): ResultJson {
  return {
    case: result.case,
    repeat: result.repeat,
    verdict: result.verdict,
    score: result.score,
    unchecked: (result.score !== null && isSelfReported(rules)) || undefined,
    cpuMs: result.cpuMs,
    wallMs: result.wallMs,
    memoryKiB: result.memoryKiB,
    message: result.message || result.warning,
    hint: result.hint || undefined,
    metrics: result.metrics,
    data: result.data,
    seed: result.seed,
    genArgs: genArgsOf(result),
    features: result.features,
    exitCode: result.exitCode,
    signal: result.signal,
    worker: result.worker?.worker ?? null,
  };
}

export function runHeaderJson(run: RunRecord, summary = summarise(run)): RunHeaderJson {
  const { total, points, mean, relative, longestMs, peakKiB, verdicts } = summary;
  return {
    id: run.id,
    status: run.status,
    problem: run.problem,
    solution: run.solution,
    version: versionId(run.version),
    params: run.params,
    path: run.path,
    purpose: run.purpose,
    startedAt: new Date(run.startedAt).toISOString(),
    tags: run.tags,
    note: run.note,
    git: run.git,
    machine: run.machine,
    workers: workersOf([run]),
    toolchain: run.toolchain,
    buildLog: run.buildLog,
    planned: run.planned,
    forgotten: run.forgotten,
    rescoreOf: run.rescoreOf,
    unchecked: isSelfReported(run.setup.rules) || undefined,
    keepFiles: run.setup.rules.keepFiles,
    summary: {
      verdicts: Object.fromEntries(verdicts),
      total,
      mean,
      relative,
      longestMs,
      peakKiB,
      ...pointsJson(points),
    },
  };
}

export function runJson(run: RunRecord): RunJson {
  const objective = objectiveOf(run);
  const relativeOf = (result: ResultRecord): number | null =>
    objective.isScored && isJudged(result)
      ? objective.relative(objective.scoreOf(result), run.bests.get(result.case))
      : null;
  return {
    ...runHeaderJson(run),
    results: run.results.map((result) =>
      Object.assign(resultJson(result, run.setup.rules), { relative: relativeOf(result) }),
    ),
  };
}

export function referenceJson(run: RunHeader & Pick<RunRecord, 'isBaseline'>): RunReferenceJson {
  const { id, solution, version, params, tags, setup, isBaseline } = run;
  return {
    run: isBaseline ? null : id,
    solution,
    version: versionId(version),
    params,
    tags,
    unchecked: isSelfReported(setup.rules) || undefined,
  };
}

export function reportJson({ report }: Findings): Pick<ReportedDocument, 'report'> {
  return report === undefined ? {} : { report };
}

export function showDocument({ runs }: Findings): ShowDocument {
  return { schema: 1, runs: runs.map(runJson) };
}

export function baselineDocument({ runs, files }: Findings & { files: string[] }): BaselineDocument {
  return { schema: 1, files, runs: runs.map(runJson) };
}

export function validateDocument({ runs, checks, submit }: ValidateFindings): ValidateDocument {
  return { schema: 1, safe: submit !== null, checks, runs: runs.map(runJson), submit };
}

export function stressDocument(findings: StressFindings): StressDocument {
  const { tried, distinct, checked, timedOut, shrinking, validated, found, smallest } = findings;
  return {
    schema: 1,
    tried,
    distinct,
    checked,
    timedOut,
    shrinking,
    validated,
    compiled: findings.compilerLog === undefined,
    found: found !== undefined,
    file: findings.file ?? null,
    original: findings.original ?? null,
    seed: found?.result.seed ?? null,
    result: smallest ? resultJson(smallest.result, findings.rules) : null,
  };
}

export function scoreDocument(judged: Judgement & Pick<ScoreDocument, 'recorded'>): ScoreDocument {
  const { verdict, score, message, warning, metrics = {}, recorded } = judged;
  return { schema: 1, verdict, score: score ?? null, message: message ?? warning ?? '', metrics, recorded };
}

export function annotateDocument(run: RunRecord): AnnotateDocument {
  return { schema: 1, run: runHeaderJson(run) };
}
