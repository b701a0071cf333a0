// Sends a job's artefacts back: inside the reply if they are small, and otherwise as stored content.
import type { Redis } from 'ioredis';
import { type Bytes, inMemory } from '../../../common/bytes.ts';
import { KIB } from '../../../common/text/units.ts';
import { type Contents, toContent } from '../../../model/content.ts';
import type { SentArtefacts } from '../messages.ts';
import { getContent, offerContent } from './content-store.ts';

const MAX_INLINE_BYTES = 16 * KIB;

type Artefacts = Record<string, Bytes>;

/** `known` holds the files that the command already has. A right output often equals the answer. */
export async function sendArtefacts(
  redis: Redis,
  artefacts: Artefacts,
  known: Contents,
): Promise<SentArtefacts> {
  const sent = Object.entries(artefacts).map(async ([name, artefact]) => {
    const bytes = inMemory(artefact);
    if (bytes.length <= MAX_INLINE_BYTES) return [name, { base64: bytes.toString('base64') }];
    const content = toContent(bytes);
    if (!known.has(content.hash)) await offerContent(redis, content);
    return [name, { hash: content.hash }];
  });
  return Object.fromEntries(await Promise.all(sent));
}

export async function receiveArtefacts(
  redis: Redis,
  sent: SentArtefacts,
  known: Contents,
): Promise<Artefacts> {
  const received = Object.entries(sent).map(async ([name, artefact]) => [
    name,
    'base64' in artefact
      ? Buffer.from(artefact.base64, 'base64')
      : (known.get(artefact.hash) ?? (await getContent(redis, artefact.hash))),
  ]);
  return Object.fromEntries(await Promise.all(received));
}
