"""Redraws the pictures in docs/images from real games.

python -m scripts.pictures
"""

from io import BytesIO
from pathlib import Path

from PIL import Image

from engine import Move
from engine.view import View
from renderer.animation import render_replay
from renderer.board import render_board
from renderer.looks import Look, Theme
from renderer.marks import Marks
from tests.known import WINS
from tests.renderer.scenes import views_of, win

IMAGES = Path(__file__).parent.parent / "docs" / "images"
GAME, STEP = 13, 51
"""The row of wins.tsv, and the move in it, that the still pictures show."""
LOOKS = (
    Look(Theme.CLASSIC),
    Look(Theme.MIDNIGHT, four_colour=True),
    Look(Theme.WINE, left_handed=True),
    Look(Theme.CONTRAST),
)
GAP = 12


def played(row: dict[str, str]) -> tuple[list[View], tuple[Move, ...]]:
    start, moves = win(row)
    return views_of(start, moves), moves


def themes(view: View) -> Image.Image:
    tiles = [Image.open(BytesIO(render_board(view, look))).convert("RGBA") for look in LOOKS]
    across, down = tiles[0].width + GAP, tiles[0].height + GAP
    sheet = Image.new("RGBA", (2 * across - GAP, 2 * down - GAP))
    for place, tile in enumerate(tiles):
        sheet.paste(tile, (place % 2 * across, place // 2 * down))
    return sheet


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    views, moves = played(WINS[GAME])
    (IMAGES / "board.png").write_bytes(
        render_board(views[STEP], marks=Marks(last=(moves[STEP - 1],)))
    )
    themes(views[STEP]).save(IMAGES / "themes.png", optimize=True)
    views, moves = played(min(WINS, key=lambda row: len(row["moves"].split())))
    (IMAGES / "replay.gif").write_bytes(render_replay(views, moves))


if __name__ == "__main__":
    main()
