"""Positions and games that try the renderer hardest, shared with its benchmarks."""

import random
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from gettext import NullTranslations
from io import BytesIO
from itertools import accumulate, product

from PIL import Image

from engine import Board, Card, IllegalMove, Move, Rules
from engine.formats.position_text import read_piles
from engine.knowledge import Knowledge
from engine.language import Reader
from engine.moves import HOME, WASTE, parse_line
from renderer.board.marks import NO_MARKS, Marks
from renderer.looks import DEFAULT_LOOK, Look, Theme
from renderer.requests import BoardPicture, draw
from tests.known import WINS, dealt, position

Line = tuple[Move, ...]

LOOKS = [
    Look(theme, four, left) for theme, four, left in product(Theme, (False, True), (False, True))
]
_RUN = "KS QH JC TH 9C 8H 7C 6H 5C 4H 3C 2H"
_OTHERS = "1: KH | 2: QS | 3: JD | 4: KC | 5: 2D"

TALLEST = position(f"7: 2C 3D 4C 5D 6C 7D / {_RUN} AC | {_OTHERS} | waste: TD QC JS", 3, 3)
LOWEST_TARGET = position(
    f"7: 2C 3D 4C 5D 6C 7D / {_RUN} | {_OTHERS} | 6: AS | waste: TD QC AC", 3, 3
)
FULLEST = read_piles(
    f"7: 2C 3D 4C 5D 6C 7D / {_RUN} AC | 1: KH | 2: QS | 3: AD / JD | 4: 2D / KC | 5: 8C | 6: 9H"
    " | waste: TD QC JS TC TS QD KD AS AH 2S | stock: 3S 4S 5S 6S 7S 8S 9S 3H 5H 7H JH 4D 6D 8D",
    Rules(3, 3),
)
"""The tallest column, with all 24 cards still in the stock and the waste."""
EVERY_CARD = -1
FOUR_RUNS = position(
    " | ".join(
        f"{column}: " + " ".join(rank + suits[n % 2] for n, rank in enumerate("KQJT98765432A"))
        for column, suits in zip("1357", ("SH", "HS", "CD", "DC"), strict=True)
    )
)
FOUR_RUNS_HOME = tuple(
    Move(Card.of(rank, suit), HOME) for rank in range(1, 14) for suit in range(4)
)
COURTS = position(
    "1: KS | 2: KH | 3: KC | 4: KD | 5: QS | 6: QH | 7: QC | waste: JS JH QD | home: TC JD", 3, 3
)


def boards_of(start: Board, moves: Iterable[Move]) -> list[Board]:
    return list(accumulate(moves, Board.play, initial=start))


def positions_of(start: Board, moves: Iterable[Move]) -> list[Knowledge]:
    return [Knowledge.of(board) for board in boards_of(start, moves)]


def board_png(knowledge: Knowledge, look: Look = DEFAULT_LOOK, marks: Marks = NO_MARKS) -> bytes:
    return draw(BoardPicture(knowledge, marks), look)


class _Wordy(NullTranslations):
    """A language in which every word is twice as long, and has Cyrillic and Turkish letters."""

    def gettext(self, message: str) -> str:
        def doubled(word: re.Match[str]) -> str:
            return word[0] if "{" in word[0] else word[0] + ("Жığ" * 9)[: len(word[0])]

        return re.sub(r"\{\w+\}|\w+", doubled, message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid1 if n == 1 else msgid2)


WORDY_READER = Reader(catalogue=_Wordy(), cards_in_words=True)


def win(row: dict[str, str]) -> tuple[Board, Line]:
    return dealt(row["deal"], row["draw"]), parse_line(row["moves"])


def long_win(length: int, row: dict[str, str] = WINS[0]) -> tuple[Board, Line]:
    """A win of `length` moves, or one fewer, padded all through with moves there and back."""
    start, line = win(row)
    chance, boards = random.Random(length), boards_of(start, line)
    choices = [(step, pair) for step, board in enumerate(boards) for pair in _detours(board)]
    padding = chance.choices(choices, k=(length - len(line)) // 2)
    moves = []
    for step, move in enumerate(line):
        moves += [extra for at, pair in padding if at == step for extra in pair]
        moves.append(move)
    return start, tuple(moves)


def _detours(board: Board) -> Iterator[Line]:
    for move in board.legal_moves():
        if move.card and (source := board.pile_of(move.card)) is not None and source != WASTE:
            pair = move, Move(move.card, source)
            with suppress(IllegalMove):
                if board.play_all(pair).view() == board.view():
                    yield pair


def wander(start: Board, steps: int, seed: int) -> Line:
    """Random legal moves, up to `steps` of them."""
    chance, board = random.Random(seed), start
    moves: list[Move] = []
    while len(moves) < steps and (legal := board.legal_moves()):
        moves.append(chance.choice(legal))
        board = board.play(moves[-1])
    return tuple(moves)


def opened(data: bytes) -> Image.Image:
    return Image.open(BytesIO(data))
