import { expect, test } from 'vitest';
import { describeWith } from '../support/needs.ts';
import { WarmFolder } from '../support/warm-folder.ts';

/** It prints `prefix`, and then 1 if the C library is a shared one or else 2. */
function tellingItsLinking(prefix: string, body = '') {
  return `#include <dlfcn.h>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>
int main() {
  ${body}
  std::string maps;
  std::getline(std::ifstream("/proc/self/maps"), maps, '\\0');
  std::cout << "${prefix}" << (maps.find("/libc.so") == maps.npos ? 2 : 1) << "\\n";
}`;
}

function scoredBy(body: string, config = '') {
  return new WarmFolder({
    'arbiter.toml': config,
    'cases/p/problem.toml': 'objective = "max"\n[scorer]\nkind = "score-line"\nsource = "scorer.cpp"\n',
    'cases/p/scorer.cpp': tellingItsLinking('Score = ', body),
    'cases/p/1.in': '1\n',
    'a.cpp': tellingItsLinking(''),
  });
}

describeWith(['g++'], 'a C++ tool', () => {
  test('is linked statically and can start threads, while a solution is built as on the judge', async () => {
    const folder = scoredBy('std::thread([] {}).join();');
    expect(await folder.results('run a.cpp')).toMatchObject([{ verdict: 'AC', score: 2 }]);
    expect((await folder.arbiter('show 1 --print output')).stdout).toBe('1');
  });

  test.each([
    ['it loads a library', 'if (!dlopen("libm.so.6", RTLD_NOW)) return 1;', ''],
    ['its flags do not allow that', '', '[languages.cpp]\nflags = ["-fsanitize=address"]\n'],
  ])('is linked as usual when %s', async (_, body, config) => {
    expect(await scoredBy(body, config).results('run a.cpp')).toMatchObject([{ verdict: 'AC', score: 1 }]);
  });
});
