"""`klondike render`: a deal or a position, as a PNG."""

import argparse
from pathlib import Path

from bot.domain.errors import SetupError
from engine import Board, Deal, Rules
from engine.knowledge import Knowledge
from engine.notation import read_moves
from engine.positions import parse_position
from engine.rules import DRAWS, PASSES
from renderer.looks import Look, Theme


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("deal", help="a deal number, a 104-character deal, or a position")
    parser.add_argument(
        "-o", "--output", type=Path, default="board.png", metavar="FILE", help="default: board.png"
    )
    parser.add_argument("--moves", help="moves to make first, such as 'D 7H-3 AS-F'")
    parser.add_argument("--draw", type=int, choices=DRAWS, default=1)
    parser.add_argument("--passes", type=int, choices=PASSES, default=0, help="0 is unlimited")
    parser.add_argument("--theme", choices=[theme.value for theme in Theme], default=Theme.CLASSIC)
    parser.add_argument("--four-colour", action="store_true")
    parser.add_argument("--left-handed", action="store_true")


def run(args: argparse.Namespace) -> int:
    from renderer.requests import BoardPicture, draw

    if args.output.suffix.lower() not in (".png", ""):
        raise SetupError(f"The picture is a PNG, so {args.output} needs a name that ends in .png.")
    rules = Rules(args.draw, args.passes)
    if ":" in args.deal:
        board = parse_position(args.deal, rules)
    else:
        board = Board.deal(Deal.parse(args.deal), rules)
    if args.moves:
        board = board.play_all(read_moves(board, args.moves))
    look = Look(Theme(args.theme), args.four_colour, args.left_handed, seen_stock=False)
    try:
        args.output.write_bytes(draw(BoardPicture(Knowledge.of(board)), look))
    except OSError as error:
        raise SetupError(f"{args.output} cannot be written: {error.strerror}.") from None
    print(args.output)
    return 0
