from PIL import Image, ImageChops, ImageStat

from engine.cards import DECK
from renderer.canvas.palette import Ink, css_colours
from renderer.canvas.png import encode_png
from renderer.cards import sprites
from renderer.looks import Look, Theme
from renderer.requests import CardSheet, draw
from tests.renderer.scenes import opened


def test_the_sheet_is_small_and_holds_the_boards_own_cards_in_their_cells():
    look = Look(Theme.MIDNIGHT, four_colour=True)
    data = draw(CardSheet(), look)
    sheet = opened(data).convert("RGBA")
    assert len(data) < 150_000
    assert sheet.size == (13 * 330, 5 * 414)
    assert sheet.getpixel((0, 0))[3] == 0
    small = sheet.convert("RGB").resize((13 * 110, 5 * 138), Image.Resampling.BOX)
    arts = {(card.rank - 1, card.suit): sprites.face(card, Ink.FELT) for card in DECK}
    for (column, row), art in (arts | {(0, 4): sprites.back(Ink.FELT)}).items():
        x, y = 110 * column, 138 * row
        ours = opened(encode_png(art, look)).convert("RGB").crop((4, 4, 106, 134))
        apart = ImageChops.difference(small.crop((x + 4, y + 4, x + 106, y + 134)), ours)
        assert max(ImageStat.Stat(apart).mean) < 8, (column, row)


def test_the_themes_colours_are_given_for_a_style_sheet():
    assert css_colours(Look())["felt"] == "#17694a"
    assert css_colours(Look(four_colour=True))["clubs"] != css_colours(Look())["clubs"]
