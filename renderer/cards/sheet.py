"""Every card in one picture, for the browser table.

A row is a suit, in the order of `Suit`, and a column is a rank, from the Ace. The fifth row holds
the back, an empty place, an empty column, the four empty foundations, and the stock when it can
be recycled and when it is spent. The cells touch, and their corners are transparent.
"""

from io import BytesIO

from PIL import Image

from engine.cards import DECK, Suit
from renderer.canvas.palette import CLEAR, Ink, palette
from renderer.cards import sprites, stock
from renderer.cards.sizes import CARD_HEIGHT, CARD_WIDTH
from renderer.looks import Look

SCALE = 3
"""Enough for a card 165 CSS pixels wide on a screen of double density."""
CELL_WIDTH, CELL_HEIGHT = CARD_WIDTH * SCALE, CARD_HEIGHT * SCALE


def render_sheet(look: Look) -> bytes:
    """A PNG. Lossless WebP is a third smaller, but takes 240 MB more memory to write."""
    sheet = Image.new("L", (13 * CELL_WIDTH, 5 * CELL_HEIGHT), CLEAR)
    cell = (0, 0, CELL_WIDTH, CELL_HEIGHT)
    mask = sprites.silhouette(SCALE).crop(cell)

    def put(art: Image.Image, column: int, row: int) -> None:
        sheet.paste(art.crop(cell), (column * CELL_WIDTH, row * CELL_HEIGHT), mask)

    for card in DECK:
        put(sprites.draw_face(card, Ink.EDGE, SCALE), card.rank - 1, card.suit)
    for column, art in enumerate(_places()):
        put(art, column, len(Suit))
    sheet.putpalette(palette(look.theme, look.four_colour).ljust(768, b"\0"))
    file = BytesIO()
    sheet.save(file, "PNG", compress_level=9, transparency=CLEAR)
    return file.getvalue()


def _places() -> list[Image.Image]:
    return [
        sprites.back(Ink.EDGE, SCALE),
        sprites.empty_place(Ink.FELT, SCALE),
        sprites.empty_column(SCALE),
        *(sprites.empty_home(suit, SCALE) for suit in Suit),
        stock.ready_to_recycle(SCALE),
        stock.spent(SCALE),
    ]
