import * as fs from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { inMemory } from '../../common/bytes.ts';
import { Folder } from '../../test/support/folder.ts';
import { BlobStore } from './blobs.ts';
import { Database } from './database.ts';
import { largeCaseReader } from './large-cases.ts';

test('a file is copied again only after an edit, or once its copy is gone', () => {
  const folder = new Folder({ 'a.in': '1\r\n\r\n' });
  const blobs = new BlobStore(new Database(':memory:'), folder.path('blobs'));
  const copies = vi.spyOn(blobs, 'putFile');
  const read = () => {
    copies.mockClear();
    const file = largeCaseReader(blobs, folder.path('notes'))(folder.path('a.in'), {
      isRaw: false,
      isInput: true,
    });
    return [inMemory(file.text).toString(), inMemory(file.trimmed).toString(), copies.mock.calls.length > 0];
  };
  onTestFinished(() => void vi.useRealTimers());

  // A file that has only just been written may be written again with the same stamp.
  vi.setSystemTime(fs.statSync(folder.path('a.in')).ctime);
  expect([read(), read()]).toEqual([
    ['1\n\n', '1\n', true],
    ['1\n\n', '1\n', true],
  ]);
  vi.setSystemTime(Date.now() + 3_600_000);
  expect([read(), read()]).toEqual([
    ['1\n\n', '1\n', true],
    ['1\n\n', '1\n', false],
  ]);
  folder.write({ 'a.in': '22' });
  expect([read(), read()]).toEqual([
    ['22', '22\n', true],
    ['22', '22\n', false],
  ]);
  fs.rmSync(blobs.folder, { recursive: true });
  expect(read()).toEqual(['22', '22\n', true]);
});
