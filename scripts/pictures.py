"""Redraws the pictures in docs/images from real games.

python -m scripts.pictures
"""

from io import BytesIO
from pathlib import Path

from PIL import Image

from engine import Move
from engine.knowledge import Knowledge
from renderer.board.marks import Marks
from renderer.looks import Look, Theme
from renderer.requests import ReplayFilm, draw
from tests.known import WINS
from tests.renderer.scenes import board_png, positions_of, win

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


def played(row: dict[str, str]) -> tuple[list[Knowledge], tuple[Move, ...]]:
    start, moves = win(row)
    return positions_of(start, moves), moves


def themes(knowledge: Knowledge) -> Image.Image:
    tiles = [Image.open(BytesIO(board_png(knowledge, look))).convert("RGBA") for look in LOOKS]
    across, down = tiles[0].width + GAP, tiles[0].height + GAP
    sheet = Image.new("RGBA", (2 * across - GAP, 2 * down - GAP))
    for place, tile in enumerate(tiles):
        sheet.paste(tile, (place % 2 * across, place // 2 * down))
    return sheet


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    positions, moves = played(WINS[GAME])
    (IMAGES / "board.png").write_bytes(
        board_png(positions[STEP], marks=Marks(last=(moves[STEP - 1],)))
    )
    themes(positions[STEP]).save(IMAGES / "themes.png", optimize=True)
    positions, moves = played(min(WINS, key=lambda row: len(row["moves"].split())))
    (IMAGES / "replay.gif").write_bytes(draw(ReplayFilm(positions, moves), Look()))


if __name__ == "__main__":
    main()
