// A day's work on one solution, with a dashboard on it. A group of tests shares both, and so must only read them.
import { afterAll, beforeAll } from 'vitest';
import { scoring, startDashboard } from './dashboard.ts';
import { Folder, type WhenDone } from './folder.ts';

const CONFIG = `objective = "min"
time_limit = "100s"
features = ["N"]
[generator]
command = ["sh", "gen.sh", "{seed}"]
[scorer]
kind = "score-line"
command = ["sh", "score.sh", "{output}"]
[visualiser]
command = ["sh", "draw.sh", "{output}"]
`;

/** The day's runs, in order: the first is run 1. Lower scores are better, and a case's N is its seed. */
const RUNS = {
  greedy: [scoring('1600 + n'), '--seeds 1..32'],
  better: [scoring('1100 + n * 7 % 13'), '--seeds 1..32'],
  crashing: [scoring('1050 + n % 3', '[ $n -gt 22 ] && [ $n != 30 ] && exit 3'), '--seeds 1..32'],
  barelyTried: [scoring('n < 3 ? 750 : 2000'), '--seeds 1,2,28..31'],
  broken: [scoring('n < 3 ? 750 : 2000', 'if half typed'), '--seeds 1..32'],
  good: [scoring('1000 + n * 7 % 13 * 4 + ${WASTE:-0}'), '--seeds 1..32'],
  regressed: [scoring('1250 + n % 5'), '--seeds 1..32'],
  onOneInput: [scoring('990', ': a promising idea'), '--input one.txt'],
  withParameter: [scoring('1000 + n * 7 % 13 * 4 + ${WASTE:-0}'), '--seeds 1..32 --param WASTE=60'],
  close: [scoring('1000 + n * 5 % 13 * 4'), '--seeds 1..17,28..31'],
} as const;

export type DayRun = keyof typeof RUNS;

export function runOf(name: DayRun) {
  return Object.keys(RUNS).indexOf(name) + 1;
}

/** A scored problem with a generator and a visualiser, whose solutions are scripts that can fail to compile. */
export function generated(whenDone?: WhenDone) {
  const files = {
    'arbiter.toml':
      'jobs = 2\n[languages.shell]\nextensions = [".sh"]\nbuild = ["sh", "-n", "{source}"]\nrun = ["sh", "{source}"]\n',
    'cases/m/problem.toml': CONFIG,
    'cases/m/gen.sh': 'echo $1\n',
    'cases/m/score.sh': 'read score < "$1"; echo "Score = $score"\n',
    'cases/m/draw.sh': `[ -s "$1" ] && echo "<svg xmlns='http://www.w3.org/2000/svg'><text y='20'>drawn $(cat "$1")</text></svg>" > vis.svg\n`,
    'solutions/m/a.sh': RUNS.greedy[0],
    'one.txt': '1\n',
  };
  return new Folder(files, 'work', whenDone);
}

export function withMessyDay() {
  const cleanUps: Parameters<WhenDone>[0][] = [];
  const day = {} as { folder: Folder; address: string; ids: Record<DayRun, string> };
  beforeAll(async () => {
    day.folder = generated((cleanUp) => cleanUps.push(cleanUp));
    const ids = [];
    for (const [name, [source, flags]] of Object.entries(RUNS)) {
      day.folder.write({ 'solutions/m/a.sh': source });
      ids.push([name, (await day.folder.json(`run a.sh ${flags} --note ${name}`)).runs[0]!.version]);
    }
    day.ids = Object.fromEntries(ids);
    day.address = (await startDashboard(day.folder, (cleanUp) => cleanUps.push(cleanUp))).address;
  });
  afterAll(async () => {
    for (const cleanUp of cleanUps.toReversed()) await cleanUp();
  });
  return day;
}
