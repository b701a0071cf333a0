"""A deterministic greedy for Knights and Pawns.

A lone knight is invalid until both its attackers arrive, so adding only valid knights gets nowhere.
Instead, each sweep adds every knight that overloads nobody, then takes back those left short of attackers.
Far from any pawn little survives that, so the open space is then filled with rings of four knights that
attack each other.
"""

import sys
from itertools import combinations

Cell = tuple[int, int]

KNIGHT_MOVES = ((-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1))
REQUIRED_ATTACKERS = 2
# Two different moves span a rhombus. Forward moves are enough, as every rhombus has a top corner.
RING_SIDES = tuple(combinations([move for move in KNIGHT_MOVES if move > (0, 0)], 2))


class Board:
    """The knights placed so far, and how many pieces attack each cell that holds no pawn."""

    def __init__(self, rows: list[str]) -> None:
        self.knights: set[Cell] = set()
        self.neighbours: dict[Cell, list[Cell]] = {}
        self.attackers: dict[Cell, int] = {}
        symbols = {
            (row, column): symbol for row, line in enumerate(rows) for column, symbol in enumerate(line)
        }
        for (row, column), symbol in symbols.items():
            if symbol == "P":
                continue
            reach = [(row + down, column + right) for down, right in KNIGHT_MOVES]
            self.neighbours[row, column] = [cell for cell in reach if symbols.get(cell) == "."]
            self.attackers[row, column] = sum(symbols.get(cell) == "P" for cell in reach)

    def add(self, cell: Cell) -> None:
        self.knights.add(cell)
        for neighbour in self.neighbours[cell]:
            self.attackers[neighbour] += 1

    def remove(self, cell: Cell) -> None:
        self.knights.remove(cell)
        for neighbour in self.neighbours[cell]:
            self.attackers[neighbour] -= 1

    def has_room(self, cell: Cell) -> bool:
        """Whether a knight here would give neither itself nor another knight too many attackers."""
        return (
            cell not in self.knights
            and self.attackers[cell] <= REQUIRED_ATTACKERS
            and all(
                self.attackers[neighbour] < REQUIRED_ATTACKERS
                for neighbour in self.neighbours[cell]
                if neighbour in self.knights
            )
        )

    def fill(self, order: list[Cell]) -> None:
        """Adds a knight wherever there is room. Some may be left short of attackers."""
        for cell in order:
            if self.has_room(cell):
                self.add(cell)

    def prune(self) -> None:
        """Removes invalid knights, and those that depended on them, until the board is legal."""
        pending = list(self.knights)
        while pending:
            cell = pending.pop()
            if cell in self.knights and self.attackers[cell] != REQUIRED_ATTACKERS:
                self.remove(cell)
                pending.extend(self.neighbours[cell])

    def is_isolated(self, cell: Cell) -> bool:
        """Whether the cell is on the board, empty, and attacked by nothing."""
        return self.attackers.get(cell) == 0 and cell not in self.knights

    def add_ring(self, top: Cell) -> None:
        """Adds the first ring of four knights that fits below `top`, if any does."""
        row, column = top
        for (down_a, right_a), (down_b, right_b) in RING_SIDES:
            ring = (
                top,
                (row + down_a, column + right_a),
                (row + down_b, column + right_b),
                (row + down_a + down_b, column + right_a + right_b),
            )
            if all(map(self.is_isolated, ring)):
                for cell in ring:
                    self.add(cell)
                return


def place_knights(rows: list[str]) -> set[Cell]:
    board = Board(rows)
    by_row = list(board.neighbours)
    by_column = sorted(by_row, key=lambda cell: (cell[1], cell[0]))
    # A sweep never disturbs a valid knight, so each new direction can only add to the score.
    for order in (by_row, by_row[::-1], by_column, by_column[::-1]):
        board.fill(order)
        board.prune()
    for cell in by_row:
        if board.is_isolated(cell):
            board.add_ring(cell)
    return board.knights


def main() -> None:
    height, *lines = sys.stdin.read().split()
    rows = lines[: int(height)]
    knights = place_knights(rows)
    print(len(rows))
    for row, line in enumerate(rows):
        print("".join("K" if (row, column) in knights else "." for column in range(len(line))))


if __name__ == "__main__":
    main()
