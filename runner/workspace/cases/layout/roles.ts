// Decides which files are inputs and which are answers, from each one's path and the paths beside it.
import * as path from 'node:path';
import { groupBy } from '../../../../common/collections.ts';
import { type Naming, type Reading, readName, type Role, roleOfFolder, shapeOf } from './naming.ts';

export interface CasePath extends Naming {
  file: string;
  folder: string;
  name: string;
  /** The file's folder without the role folders, so that it is the same for in/ and out/. */
  place: string;
  folderRole: Role | undefined;
}

const OPPOSITE = { input: 'answer', answer: 'input' } as const;

export function toCasePath(file: string): CasePath {
  const folders = file.split('/');
  const name = folders.pop() ?? '';
  const { readings, isByEnding } = readName(name);
  return {
    file,
    folder: folders.join('/'),
    name,
    place: folders.filter((folder) => !roleOfFolder(folder)).join('/'),
    folderRole: folders.map(roleOfFolder).findLast(Boolean),
    readings,
    isByEnding,
  };
}

/** The keys under which a file is paired. An input and its answer have one in common. */
export function keysOf({ name, place, folderRole, readings }: CasePath, role: Role): string[] {
  const ids = readings.filter((reading) => reading.role === role).map(({ id }) => id);
  // Polygon's 01.a answers the whole name.
  if (role === 'input') ids.push(name);
  if (folderRole === role || readings.length === 0) ids.push(path.parse(name).name);
  return place === '' ? ids : ids.map((id) => `${place}/${id}`);
}

/** How a file in in/ matches one in out/: by the same name, or by a name that repeats each folder's role word. */
type Counterpart = 'name' | 'word';

function counterpartKeys({
  folderRole,
  place,
  name,
  readings,
  isByEnding,
}: CasePath): [Counterpart, string][] {
  if (!folderRole) return [];
  const agreeing = isByEnding ? [] : readings.filter(({ role }) => role === folderRole);
  return [
    ['name', `${place}\0name\0${name}`],
    ...agreeing.map(({ id }): [Counterpart, string] => ['word', `${place}\0word\0${id}`]),
  ];
}

/** An index of a folder's files, for asking what the others say about one file's role. */
export class FolderIndex {
  readonly #files: string[];
  // These are built on first use, as the usual folder of x.in and x.out needs none of them.
  #present: Set<string> | undefined;
  #inRoleFolders: Set<string> | undefined;
  #byReading: Map<string, { file: string }[]> | undefined;

  constructor(files: string[]) {
    this.#files = files;
  }

  has(file: string): boolean {
    return (this.#present ??= new Set(this.#files)).has(file);
  }

  counterpartOf(own: CasePath): Counterpart | undefined {
    if (!own.folderRole) return undefined;
    const known = (this.#inRoleFolders ??= new Set(
      this.#flatMap((other) => counterpartKeys(other).map(([, key]) => `${other.folderRole}\0${key}`)),
    ));
    const opposite = OPPOSITE[own.folderRole];
    return counterpartKeys(own).find(([, key]) => known.has(`${opposite}\0${key}`))?.[0];
  }

  /** The files in the same folder that a file pairs with under the given reading. */
  partners(own: CasePath, { role, id }: Reading): string[] {
    this.#byReading ??= groupBy(
      this.#flatMap(({ file, folder, readings }) =>
        readings.map((reading) => ({ file, key: `${reading.role}\0${folder}\0${reading.id}` })),
      ),
      ({ key }) => key,
    );
    const found = this.#byReading.get(`${OPPOSITE[role]}\0${own.folder}\0${id}`) ?? [];
    return found.map(({ file }) => file).filter((file) => file !== own.file);
  }

  #flatMap<T>(map: (casePath: CasePath) => T[]): T[] {
    return this.#files.flatMap((file) => map(toCasePath(file)));
  }
}

export function roleOf(own: CasePath, folderIndex: FolderIndex): Role | 'both' | undefined {
  const { file, name, readings, folderRole } = own;
  const counterpart = folderIndex.counterpartOf(own);
  if (own.isByEnding && !counterpart) return readings[0]?.role;
  if (folderIndex.has(`${file}.a`)) return 'input';
  if (file.endsWith('.a') && folderIndex.has(file.slice(0, -2))) return 'answer';
  // in/x_in.txt and in/x_out.txt are two inputs if out/ has a counterpart of each.
  const isPartner = (other: string): boolean =>
    !counterpart ||
    (shapeOf(name) === shapeOf(path.basename(other)) &&
      (own.isByEnding || counterpart !== folderIndex.counterpartOf(toCasePath(other))));
  const paired = readings.filter((reading) => folderIndex.partners(own, reading).some(isPartner));
  if (paired.some(({ role }) => role !== paired[0]?.role)) return 'both';
  return paired[0]?.role ?? folderRole ?? readings[0]?.role ?? (/^\d+$/.test(name) ? 'input' : undefined);
}

/** Explains the ambiguity of a file whose role is `both`. */
export function describeBothRoles(own: CasePath, folderIndex: FolderIndex): string {
  const partner = (wanted: Role): string | undefined =>
    own.readings.flatMap((reading) => (reading.role === wanted ? folderIndex.partners(own, reading) : []))[0];
  return `${own.file} could be the input of ${partner('input')} or the answer to ${partner('answer')}`;
}
