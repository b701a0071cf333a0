/** The first lines of a report, by which `saveReport` also knows one. */
export function headOfPage(policy: string, style: string): string[] {
  return [
    '<!doctype html>',
    '<html lang="en">',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<title>Arbiter report</title>',
    '<link rel="icon" href="data:,">',
    `<style>${style}</style>`,
  ];
}
