// Finds the features of an input that a tester generated, from the transcript where possible.
import { inMemory } from '../../../common/bytes.ts';
import type { CaseRef } from '../../../model/problem/case-ref.ts';
import type { Measures } from '../../../scorer/problem.ts';
import type { History } from '../../history/history.ts';
import { readArtefact } from '../../history/results/read-files.ts';
import type { CaseSource, LoadedCase } from '../../workspace/cases/case.ts';
import {
  askTester,
  featuresInTranscript,
  hasAll,
  type TesterContext,
} from '../../workspace/cases/features/tester-input.ts';
import type { PendingResult } from '../recorder.ts';

export async function featuresOfStep(
  finished: PendingResult<unknown>[],
  ref: CaseRef,
  loaded: LoadedCase,
  source: CaseSource,
  means: TesterContext & { history: History },
): Promise<Measures> {
  const names = source.rules.featureNames;
  for (const { record, artefacts } of finished) {
    const transcript =
      record.copyOf === null
        ? artefacts.transcript
        : readArtefact(means.history, record.copyOf, 'transcript');
    const features = transcript && featuresInTranscript(inMemory(transcript), names);
    // A solution that passed has received the whole input.
    if (features && (record.verdict === 'AC' || hasAll(features, names))) return features;
  }
  // The solution ended before it received the features, or `clean` has removed its transcript.
  const ran = finished.some(({ record }) => record.wallMs > 0);
  return ran ? (await askTester(ref, loaded, source, means)).features : {};
}
