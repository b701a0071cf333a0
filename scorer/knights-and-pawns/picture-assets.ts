// The style and script inside a picture. Every picture has the same ones, so a page can allow the script by its hash.

export const PICTURE_STYLE = `
:root { color-scheme: light dark; font: 13px Inter, -apple-system, 'Segoe UI', Roboto, 'Liberation Sans', sans-serif;
  color: light-dark(#1b2230, #e4e8ef);
  background: light-dark(#fff, #171c25); --differs: light-dark(#ffe9a8, #544617) }
body { margin: 0; height: 100vh; display: grid; grid-template-rows: minmax(0, 1fr) auto; gap: 10px }
main { display: flex; gap: 20px }
figure { flex: 1; min-width: 0; margin: 0; display: grid; grid-template-rows: auto auto minmax(0, 1fr); text-align: center }
figure > b { font-size: 14px; font-weight: 600; overflow-wrap: anywhere }
figcaption { margin: 2px 0 6px }
svg { width: 100%; height: 100%; outline-offset: -2px }
footer { display: flex; flex-wrap: wrap; gap: 4px 16px; align-items: center }
label { display: flex; gap: 5px; align-items: center }
output { margin-left: auto; opacity: .75 }
i { font-style: normal }
path { fill: currentColor }
.board { color: light-dark(#f3f5f8, #10141b) }
.lines { stroke: light-dark(#dfe3ea, #262d3a); stroke-width: .04 }
.differs { color: var(--differs) }
.swatch { display: inline-block; width: 11px; height: 11px; background: var(--differs) }
body:has(input:not(:checked)) .differs { display: none }
.pawn { color: light-dark(#a3abb8, #5f6a7c) }
.knight { color: light-dark(#0b63b6, #6cb4f7) }
.invalid { color: light-dark(#c2410c, #ff8f4d); stroke: currentColor; stroke-width: .26; stroke-linecap: round }
.attack { fill: none; stroke: currentColor; stroke-width: 2; vector-effect: non-scaling-stroke }
/* Stacked, with the legend and what is pointed at between the boards, in sight of both. */
@media (width < 560px) {
  body { height: auto; display: flex; flex-direction: column }
  main { display: contents }
  figure { display: block; flex: none }
  figure + figure { order: 1 }
  svg { display: block; height: auto; max-height: 160vw }
  output { flex-basis: 100%; min-height: 2.6em }
}
`;

export const PICTURE_SCRIPT = `
const SHAPES = {
  differs: 'm-.5 -.5h1v1h-1z',
  pawn: 'm-.3 -.3h.6v.6h-.6z',
  knight: 'm-.38 0a.38 .38 0 1 0 .76 0a.38 .38 0 1 0 -.76 0',
  invalid: 'm-.3 -.3l.6 .6m0 -.6l-.6 .6',
};
const NAMES = ['empty', 'pawn', 'knight', 'invalid'];
const MOVES = [[-2, -1], [-2, 1], [-1, -2], [-1, 2], [1, -2], [1, 2], [2, -1], [2, 1]];
const FINGER_PIXELS = 12;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

// A page that frames the picture names the boards. It can see neither the keys pressed here nor the height.
if (parent !== window) {
  const labels = name.startsWith('[') ? JSON.parse(name) : [];
  document.querySelectorAll('figure > b').forEach((label, board) => (label.textContent = labels[board] ?? ''));
  addEventListener('keydown', ({ key }) => key === 'Escape' && parent.postMessage(key, '*'));
  new ResizeObserver(() => parent.postMessage(document.body.offsetHeight + 1, '*')).observe(document.body);
}

for (const svg of document.querySelectorAll('svg')) {
  const cells = Array.from(svg.dataset.cells, Number);
  const width = Number(svg.dataset.width);
  const height = cells.length / width;
  const isInside = (row, column) => row >= 0 && row < height && column >= 0 && column < width;
  const nameAt = (row, column) => NAMES[isInside(row, column) ? cells[row * width + column] % 4 : 0];
  const centre = (row, column) => 'M' + (column + 0.5) + ' ' + (row + 0.5);
  const paths = { board: 'M0 0h' + width + 'v' + height + 'H0z', differs: '', lines: '', pawn: '', knight: '', invalid: '', attack: '' };
  for (let row = 0; row <= height; row++) paths.lines += 'M0 ' + row + 'H' + width;
  for (let column = 0; column <= width; column++) paths.lines += 'M' + column + ' 0V' + height;
  cells.forEach((code, cell) => {
    const at = centre(Math.floor(cell / width), cell % width);
    if (code >= 4) paths.differs += at + SHAPES.differs;
    if (code % 4 > 0) paths[NAMES[code % 4]] += at + SHAPES[NAMES[code % 4]];
  });
  svg.setAttribute('viewBox', '0 0 ' + width + ' ' + height);
  svg.innerHTML = Object.entries(paths).map(([name, path]) => '<path class="' + name + '" d="' + path + '"/>').join('');

  let cursor = [0, 0];
  const point = (row, column) => {
    if (!isInside(row, column)) return;
    cursor = [row, column];
    const name = nameAt(row, column);
    const isKnight = name === 'knight' || name === 'invalid';
    const attackers = MOVES.filter(([down, right]) => isKnight && nameAt(row + down, column + right) !== 'empty');
    const arrows = attackers.map(([down, right]) => centre(row, column) + 'l' + right + ' ' + down + SHAPES.differs);
    svg.lastChild.setAttribute('d', centre(row, column) + SHAPES.differs + arrows.join(''));
    const count = attackers.length + (attackers.length === 1 ? ' attacker' : ' attackers');
    const what = isKnight ? (name === 'invalid' ? 'invalid knight' : name) + ' with ' + count : name;
    document.querySelector('output').textContent = 'row ' + row + ', column ' + column + ': ' + what;
  };
  const follow = (event) => {
    const toBoard = svg.getScreenCTM().inverse();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(toBoard);
    let target = [Math.floor(y), Math.floor(x)];
    // A finger covers many cells of a large board, so it takes the nearest knight.
    let reach = event.pointerType === 'touch' ? FINGER_PIXELS * toBoard.a : 0;
    if (reach > 0.5) cells.forEach((code, cell) => {
      const [row, column] = [Math.floor(cell / width), cell % width];
      const distance = Math.hypot(row + 0.5 - y, column + 0.5 - x);
      if (code % 4 >= 2 && distance < reach) [reach, target] = [distance, [row, column]];
    });
    point(...target);
  };
  svg.addEventListener('pointermove', follow);
  svg.addEventListener('pointerdown', follow);
  // A finger leaves as soon as it is lifted.
  svg.addEventListener('pointerleave', (event) => event.pointerType === 'mouse' && svg.lastChild.setAttribute('d', ''));
  svg.addEventListener('keydown', (event) => {
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    point(cursor[0] + step[0], cursor[1] + step[1]);
  });
}
`;
