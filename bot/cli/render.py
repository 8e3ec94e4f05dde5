"""`klondike render`: a deal or a position, as a PNG."""

import argparse
from pathlib import Path

from bot.cli import reading
from bot.cli.printing import print_now
from bot.domain.errors import SetupError
from engine.formats.written import WrittenLayout
from engine.knowledge import Knowledge
from engine.notation.english import read_moves
from engine.notation.typed import read_known
from engine.rules import DRAWS, PASSES
from renderer.looks import Look, Theme


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "deal",
        help="a deal or its number, a position with ?? for any unseen card, a file, or - for "
        "standard input",
    )
    parser.add_argument(
        "-o", "--output", type=Path, default="board.png", metavar="FILE", help="default: board.png"
    )
    parser.add_argument("--moves", help="moves to make first, such as 'D 7H-3 AS-F'")
    parser.add_argument("--draw", type=int, choices=DRAWS, default=1)
    parser.add_argument("--passes", type=int, choices=PASSES, default=0, help="0 is unlimited")
    reading.add_format(parser)
    parser.add_argument("--theme", choices=[theme.value for theme in Theme], default=Theme.CLASSIC)
    parser.add_argument("--four-colour", action="store_true")
    parser.add_argument("--left-handed", action="store_true")


def run(args: argparse.Namespace) -> int:
    from renderer.requests import BoardPicture, draw

    if args.output.suffix.lower() not in (".png", ""):
        raise SetupError(f"The picture is a PNG, so {args.output} needs a name that ends in .png.")
    knowledge = _after(reading.DealReader.of(args).only(args.deal), args.moves)
    look = Look(Theme(args.theme), args.four_colour, args.left_handed, seen_stock=False)
    try:
        args.output.write_bytes(draw(BoardPicture(knowledge), look))
    except OSError as error:
        raise SetupError(f"{args.output} cannot be written: {error.strerror}.") from None
    print_now(str(args.output))
    return 0


def _after(layout: WrittenLayout, moves: str | None) -> Knowledge:
    """What is on show after `moves`."""
    board, unseen = layout.written.imagined(), layout.written.unseen()
    if moves and len(unseen) <= 1:
        board = board.play_all(read_moves(board, moves))
    elif moves:
        line = read_known(moves, layout.written)
        after = board.play_all(line or ())
        on_show = (card for pile in (*after.up, Knowledge.of(after).fan) for card in pile)
        if line is None or not set(unseen).isdisjoint(on_show):
            raise SetupError("Those moves turn up a card that is ??, so it cannot be drawn.")
        board = after
    return Knowledge.of(board)
