// Small Polygon packages for "print a + b". Their programs are plain C that follows testlib's exit codes.
import { cProgram, type Files, SUM } from '../folder.ts';

export const CHECKER = `#include <stdio.h>
#include "codes.h"
int main(int argc, char **argv) {
  long got, expected;
  if (fscanf(fopen(argv[3], "r"), "%ld", &expected) != 1) return FAIL;
  if (fscanf(fopen(argv[2], "r"), "%ld", &got) != 1) return MALFORMED;
  return got == expected ? OK : WRONG;
}`;
export const WRONG_ABOVE_9 = cProgram('printf("%ld\\n", a > 9 ? 0 : a + b);');

export interface PolygonParts {
  /** Attributes of <judging>, and of each <test>. */
  judging?: string;
  tests?: string[];
  /** XML for <groups>, <resources> and <assets>. */
  groups?: string;
  resources?: string;
  assets?: string;
  /** By file name: its tag, and more XML. */
  solutions?: Record<string, string | [tag: string, inside: string]>;
  files?: Files;
}

export function source(path: string): string {
  const type = path.endsWith('.cpp') ? 'cpp.g++17' : path.endsWith('.py') ? 'python.2' : 'c.gcc';
  return `<source path="${path}" type="${type}"/><binary path="${path}.exe" type="exe.win32"/>`;
}

/** Every C or Python file in files/ is an executable. */
export function polygonPackage(parts: PolygonParts = {}): Files {
  const { judging = '', tests = ['method="manual"'], groups = '', resources = '', assets = '' } = parts;
  const files: Files = {
    'files/check.c': CHECKER,
    'files/codes.h': 'enum { OK, WRONG, MALFORMED, FAIL };',
    'files/check.exe': 'MZ',
    'solutions/main.c': SUM,
    'tests/01': '1 2\r\n',
    ...parts.files,
  };
  const executables = Object.keys(files).filter((name) => /^files\/.*\.(c|py)$/.test(name));
  const solutions = Object.entries(parts.solutions ?? { 'main.c': 'main' }).map(([name, given]) => {
    const [tag, inside = ''] = [given].flat();
    return `<solution tag="${tag}">${source(`solutions/${name}`)}${inside}</solution>`;
  });
  const xml = `\ufeff<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem revision="3" short-name="sum">
  <judging ${judging}>
    <testset name="tests">
      <time-limit>7500</time-limit>
      <memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>${tests.map((test) => `<test ${test}/>`).join('\n')}</tests>
      <groups>${groups}</groups>
    </testset>
  </judging>
  <files>
    <resources>${resources}</resources>
    <executables>${executables.map((name) => `<executable>${source(name)}</executable>`).join('')}</executables>
  </files>
  <assets>
    <checker type="testlib">
      ${source('files/check.c')}
      <testset><tests><test verdict="ok"/></tests></testset>
    </checker>
    ${assets}
    <solutions>${solutions.join('\n')}</solutions>
  </assets>
  <properties><property name="tests-wellformed" value="true"/></properties>
</problem>`;
  return { 'problem.xml': xml.replaceAll('\n', '\r\n'), ...files };
}
