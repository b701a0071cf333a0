import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { messageOf } from '../../../common/errors/user-error.ts';
import { parseAddress } from './address.ts';

test.each([
  [
    'redis://box',
    { host: 'box', port: 6379, db: 0, usesTls: false, password: undefined, shown: 'redis://box' },
  ],
  [
    'rediss://me:pw@box:7000/3',
    { port: 7000, db: 3, usesTls: true, username: 'me', shown: 'rediss://box:7000/3' },
  ],
  ['redis://pw@[::1]:1/', { host: '::1', username: undefined, password: 'pw', shown: 'redis://[::1]:1' }],
])('reads %s', (text, address) => {
  expect(parseAddress(text)).toMatchObject(address);
});

test('any password comes through if it is escaped', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme', minLength: 1 }), (password) => {
      expect(parseAddress(`redis://:${encodeURIComponent(password)}@box:1`)).toMatchObject({
        password,
        shown: 'redis://box:1',
      });
    }),
  );
});

test('no password is shown, whatever it holds unescaped', () => {
  const punctuation = fc.string({ unit: fc.constantFrom(...'/?#%@:[] 1a'.split('')), maxLength: 5 });
  fc.assert(
    fc.property(punctuation, punctuation, fc.constantFrom(':', 'me:', ''), (before, after, user) => {
      let shown: string;
      try {
        shown = parseAddress(`redis://${user}${before}sesame${after}@box:1`).shown;
      } catch (error) {
        shown = messageOf(error);
      }
      expect(shown).not.toContain('sesame');
    }),
  );
});
