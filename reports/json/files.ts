import type { BundleFindings, DiffFindings } from '../../analysis/findings.ts';
import type { BundleDocument, DiffDocument, GenDocument } from './types/documents.ts';

export function bundleDocument({ version, bytes, files, out, limitBytes }: BundleFindings): BundleDocument {
  const size = bytes.length;
  return {
    schema: 1,
    version,
    source: bytes.toString(),
    files,
    out,
    bytes: size,
    limitBytes,
    fits: size <= limitBytes,
  };
}

export function diffDocument({ before, after, files }: DiffFindings): DiffDocument {
  return { schema: 1, before: before.version, after: after.version, files };
}

export function genDocument({ files }: { files: string[] }): GenDocument {
  return { schema: 1, files };
}
