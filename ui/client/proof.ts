// Asks whoever has the port to show that it knows the secret, without telling it the secret.
import { PROOF_PATH } from '../protocol.ts';

/** `another` may be a dashboard with a new address, or any other program. */
export type ServerIdentity = 'ours' | 'another' | 'none';

async function proofOf(challenge: string): Promise<string> {
  const bytesOf = (text = ''): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
  const secret = bytesOf(location.pathname.split('/')[1]);
  const key = await crypto.subtle.importKey('raw', secret, { name: 'HMAC', hash: 'SHA-256' }, false, [
    'sign',
  ]);
  const proof = new Uint8Array(await crypto.subtle.sign('HMAC', key, bytesOf(challenge)));
  return [...proof].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

export async function identifyServer(): Promise<ServerIdentity> {
  const challenge = crypto.randomUUID();
  try {
    // The referrer is the page's address, which holds the secret.
    const response = await fetch(`${PROOF_PATH}?challenge=${challenge}`, { referrerPolicy: 'no-referrer' });
    return (await response.text()) === (await proofOf(challenge)) ? 'ours' : 'another';
  } catch {
    return 'none';
  }
}
