import { expect, test } from 'vitest';
import { describeWith } from '../support/needs.ts';
import { WarmFolder } from '../support/warm-folder.ts';

/** It prints 1 if the C library is a shared one or else 2. */
function tellingItsLinking(body = '') {
  return `#include <dlfcn.h>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>
int main() {
  ${body}
  std::string maps;
  std::getline(std::ifstream("/proc/self/maps"), maps, '\\0');
  std::cout <<  (maps.find("/libc.so") == maps.npos ? 2 : 1) << "\\n";
}`;
}

function generatedBy(body: string, config = '') {
  return new WarmFolder({
    'arbiter.toml': config,
    'cases/p/problem.toml': '[generator]\nsource = "gen.cpp"\n',
    'cases/p/gen.cpp': tellingItsLinking(body),
    'a.cpp': tellingItsLinking(),
  });
}

async function linkingOf(folder: WarmFolder) {
  await folder.arbiter('run a.cpp --seeds 1');
  const print = async (name: string) => (await folder.arbiter(`show seed-1 --print ${name}`)).stdout;
  return { generator: await print('input'), solution: await print('output') };
}

describeWith(['g++'], 'a C++ generator', () => {
  test('is linked statically and can start threads, while a solution is built as on the judge', async () => {
    expect(await linkingOf(generatedBy('std::thread([] {}).join();'))).toEqual({
      generator: '2',
      solution: '1',
    });
  });

  test.each([
    ['it loads a library', 'if (!dlopen("libm.so.6", RTLD_NOW)) return 1;', ''],
    ['its flags do not allow that', '', '[languages.cpp]\nflags = ["-fsanitize=address"]\n'],
  ])('is linked as usual when %s', async (_, body, config) => {
    expect(await linkingOf(generatedBy(body, config))).toEqual({ generator: '1', solution: '1' });
  });
});

describeWith(['g++'], 'over many cases', () => {
  test('a generator that is seeded by an address still varies, while a checker is forked', async () => {
    const printing = (text: string) => `#include <iostream>\nint main() { std::cout << ${text} << "\\n"; }`;
    const folder = new WarmFolder({
      'cases/p/problem.toml':
        'objective = "max"\n[generator]\nsource = "gen.cpp"\n[scorer]\nkind = "score-line"\nsource = "scorer.cpp"\n',
      'cases/p/gen.cpp': printing('(long) new char'),
      'cases/p/scorer.cpp': printing('"Score = " << (long) new char'),
      'a.cpp': '#include <iostream>\nint main() { std::cerr << "[DATA] address = " << std::cin.rdbuf(); }',
    });
    const results = (await folder.results('run a.cpp --seeds 1..80 -j 1')).slice(-20);
    expect(new Set(results.map(({ data }) => data.address)).size).toBeGreaterThan(15);
    expect(new Set(results.map(({ score }) => score)).size).toBe(1);
  });
});
