// Polygon builds on Windows, where `%I64d` prints a 64-bit number. Elsewhere it compiles too, and prints 32 bits of it.
import type { Tree } from '../../sources/tree.ts';

// testlib.h is left alone, as it chooses the right format by itself.
const C_SOURCE = /^(?!(.*\/)?testlib\.h$).*\.(c|cc|cpp|cxx|h|hpp)$/;
const WINDOWS_FORMAT = /(%[-+#\d.*]*)I64(?=[diouxX])/g;

export async function withPortableFormats(original: Tree): Promise<{ tree: Tree; changed: string[] }> {
  const tree = new Map(original);
  const changed = [];
  for (const [name, file] of original) {
    if (!C_SOURCE.test(name)) continue;
    // Latin-1 keeps every byte, whatever the encoding of the comments.
    const text = (await file.read()).toString('latin1');
    const bytes = Buffer.from(text.replace(WINDOWS_FORMAT, '$1ll'), 'latin1');
    if (bytes.length === text.length) continue;
    tree.set(name, { ...file, size: bytes.length, read: () => Promise.resolve(bytes) });
    changed.push(name);
  }
  return { tree, changed };
}
