import { expect, test } from 'vitest';
import { isPython2 } from './python-2.ts';

test.each([
  '#!/usr/bin/env python2\nprint(1)',
  '#!/usr/bin/env python\nprint 1',
  'if x: print "yes"',
  "for x in y:\n\tprint'%d' % x",
  'print >>sys.stderr, x',
  'print(int(raw_input()))',
  'for i in xrange(3): pass',
])('%j is Python 2', (source) => {
  expect(isPython2(source)).toBe(true);
});

test.each([
  '#!/usr/bin/env python3\nprint 1',
  'print (1)',
  '"""\nprint the sum\n"""\nprint(1)',
  'x = 1  # then: print it\nprint("usage: print x")',
  'log = {True: print if debug else id}',
  'printed = 1',
  'xrange = range\nfor i in xrange(3): pass',
  'def raw_input(): return input()\nraw_input()',
  'x = raw_input() if sys.version_info < (3,) else input()',
])('%j is not', (source) => {
  expect(isPython2(source)).toBe(false);
});
