// Stand-ins for what organisers hand out.
import { readFileSync } from 'node:fs';
import { crc32, deflateRawSync } from 'node:zlib';
import { cProgram, type Files, fixture, SUM } from '../folder.ts';

/** A file's content, a link, or a file that lies about its size. */
export type ZipEntries = Record<string, string | Buffer | { link: string } | { text: string; size: number }>;

function littleEndian(...fields: [bytes: 2 | 4, value: number][]): Buffer {
  return Buffer.concat(
    fields.map(([bytes, value]) => {
      const field = Buffer.alloc(bytes);
      field.writeUIntLE(value, 0, bytes);
      return field;
    }),
  );
}

/** Written here because no zip tool will store the names and sizes that some tests need. */
export function zipOf(entries: ZipEntries): Buffer {
  const [bodies, directory]: [Buffer[], Buffer[]] = [[], []];
  for (const [path, entry] of Object.entries(entries)) {
    const odd: { link?: string; text?: string; size?: number } =
      typeof entry === 'string' || Buffer.isBuffer(entry) ? {} : entry;
    const bytes = Buffer.from(odd.link ?? odd.text ?? (entry as string));
    const [name, packed] = [Buffer.from(path), deflateRawSync(bytes)];
    // prettier-ignore
    const header = littleEndian(
      [2, 20], [2, 0x800], [2, 8], [4, 0], [4, crc32(bytes)], [4, packed.length], [4, odd.size ?? bytes.length],
      [2, name.length], [2, 0],
    );
    const mode = odd.link === undefined ? 0o100644 : 0o120777;
    const place = littleEndian([2, 0], [4, 0], [4, mode * 0x10000], [4, Buffer.concat(bodies).length]);
    directory.push(littleEndian([4, 0x02014b50], [2, 0x314]), header, place, name);
    bodies.push(littleEndian([4, 0x04034b50]), header, name, packed);
  }
  const [body, listing, count] = [
    Buffer.concat(bodies),
    Buffer.concat(directory),
    Object.keys(entries).length,
  ];
  // prettier-ignore
  const end = littleEndian(
    [4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listing.length], [4, body.length], [2, 0],
  );
  return Buffer.concat([body, listing, end]);
}

export function within<T>(folder: string, files: Record<string, T>): Record<string, T> {
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [`${folder}/${name}`, content]));
}

export function standIn(name: string): string {
  return readFileSync(fixture(`import/${name}`), 'utf8');
}

export function atcoderTools(extra: Files = {}): Files {
  const sources = ['Cargo.toml', 'src/lib.rs', 'src/bin/gen.rs', 'src/bin/vis.rs'];
  return within('tools', {
    ...Object.fromEntries(sources.map((name) => [name, standIn(`tools/${name}`)])),
    'seeds.txt': '90\n7\n',
    'in/0000.txt': '100 0\n',
    'in/0001.txt': '17 0\n',
    ...extra,
  });
}

/** Solutions to the marathon stand-ins, whose score is the output if that is within the input's bound. */
export const MARATHON_SOLUTIONS = {
  'best.c': cProgram('printf("%ld\\n", a);'),
  'half.c': cProgram('printf("%ld\\n", a / 2);'),
  'over.c': cProgram('printf("%ld\\n", a + 1);'),
};

export const SUM_PACKAGE = {
  'problem.yaml': 'name: Sum\n',
  'data/sample/1.in': '1 2\n',
  'data/sample/1.ans': '3\n',
  'data/secret/big.in': '40 2\n',
  'data/secret/big.ans': '42\n',
  'submissions/accepted/sum.c': SUM,
};
