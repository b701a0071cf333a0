/** Returns undefined, and reads no further, as soon as the stream has given more than `maxBytes`. */
export async function readLimited(
  stream: AsyncIterable<Uint8Array | string>,
  maxBytes: number,
): Promise<Buffer | undefined> {
  const chunks: Uint8Array[] = [];
  let total = 0;
  for await (const chunk of stream) {
    // A copy, as the stream may fill the same buffer again.
    const bytes = Buffer.from(chunk);
    total += bytes.length;
    if (total > maxBytes) return undefined;
    chunks.push(bytes);
  }
  return Buffer.concat(chunks);
}
