"""Smooth-edged drawing on pictures whose pixels are palette indices.

Pictures are kept in Pillow's `L` mode, and take a palette only when they are encoded.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import font_roboto
from PIL import Image, ImageChops, ImageDraw, ImageFont

from renderer.canvas.palette import ENTRIES, STEPS, Ink, blend, main_ink
from renderer.canvas.shapes import Shape, placed

_ZOOM = 4
"""Shapes are drawn this much larger, and shrunk, to find how much of each pixel they cover."""
_NARROWEST = 0.65
"""The least share of its natural width at which lettering still reads well."""
_TO_STEPS = bytes(round(cover * STEPS / 255) for cover in range(256))
_TO_MASK = bytes([0] + [255] * 255)
# An ink and a step share a byte, so that one table look-up blends a whole picture.
_TO_INK = bytes(main_ink(index) * (STEPS + 1) for index in range(len(ENTRIES))).ljust(256, b"\0")


def recoloured(picture: Image.Image, table: bytes) -> Image.Image:
    # Quicker on small pictures than `Image.point`, which checks its table on every call.
    return Image.frombytes("L", picture.size, picture.tobytes().translate(table))


@cache
def _blends(over: Ink) -> bytes:
    table = bytes(blend(under, over, step) for under in Ink for step in range(STEPS + 1))
    return table.ljust(256, b"\0")


@dataclass(frozen=True, slots=True)
class Stencil:
    """A shape cut once, to be painted in any ink, anywhere, over anything."""

    steps: Image.Image
    mask: Image.Image
    left: int
    top: int
    scale: int = 1
    """Pixels to a unit, in the picture that it is cut for. A board's is 1."""

    @staticmethod
    def cut(cover: Image.Image, left: int = 0, top: int = 0, scale: int = 1) -> "Stencil":
        steps = recoloured(cover, _TO_STEPS)
        return Stencil(steps, recoloured(steps, _TO_MASK), left, top, scale)

    def paint(self, picture: Image.Image, ink: Ink, x: int = 0, y: int = 0) -> None:
        x, y = x * self.scale + self.left, y * self.scale + self.top
        box = (x, y, x + self.steps.width, y + self.steps.height)
        under = recoloured(picture.crop(box), _TO_INK)
        blended = recoloured(ImageChops.add_modulo(under, self.steps), _blends(ink))
        picture.paste(blended, box, self.mask)

    def stamp(self, picture: Image.Image, ink: Ink, x: int, y: int) -> None:
        """As `paint`, with no smoothing, in one call to Pillow where that takes ten."""
        picture.paste(ink, (x * self.scale + self.left, y * self.scale + self.top), self.mask)


def solid(*shapes: Shape, scale: int = 1) -> Stencil:
    return _trace(shapes, 0, scale)


def stroke(width: float, *shapes: Shape, scale: int = 1) -> Stencil:
    return _trace(shapes, width, scale)


def _trace(shapes: Sequence[Shape], width: float, scale: int) -> Stencil:
    if scale != 1:
        shapes, width = [placed(shape, 0, 0, scale) for shape in shapes], width * scale
    xs, ys = zip(*(point for shape in shapes for point in shape), strict=True)
    left, top = math.floor(min(xs) - width), math.floor(min(ys) - width)
    size = math.ceil(max(xs) + width) - left + 1, math.ceil(max(ys) + width) - top + 1
    large = Image.new("L", (size[0] * _ZOOM, size[1] * _ZOOM))
    draw = ImageDraw.Draw(large)
    for shape in shapes:
        points = [((x - left) * _ZOOM, (y - top) * _ZOOM) for x, y in shape]
        if not width:
            draw.polygon(points, 255)
            continue
        draw.line(points, 255, round(width * _ZOOM))
        for point in points:
            draw.circle(point, width * _ZOOM / 2 - 0.5, 255)
    return Stencil.cut(large.reduce(_ZOOM), left, top, scale)


def outlined(
    picture: Image.Image, ink: Ink, *shapes: Shape, width: float = 1.4, scale: int = 1
) -> None:
    solid(*shapes, scale=scale).paint(picture, ink)
    closed = ([*shape, shape[0]] for shape in shapes)
    stroke(width, *closed, scale=scale).paint(picture, Ink.LINE)


@lru_cache(maxsize=32)
def _font(size: int, weight: str) -> ImageFont.FreeTypeFont:
    # The basic layout gives the same picture whether or not the host has a shaping library.
    file = font_roboto.font_files[f"Roboto{weight}"]
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=256)
def lettering(
    text: str,
    size: int,
    anchor: str = "ms",
    weight: str = "Bold",
    room: int | None = None,
    scale: int = 1,
) -> Stencil:
    """`text` about a point: the middle of its baseline, unless `anchor` says otherwise.

    Text wider than `room` is first narrowed, which keeps it tall enough to read on a phone, and
    only then made smaller.
    """
    font = _font(size * scale, weight)
    if room and (most := room * scale / _NARROWEST) < (length := font.getlength(text)):
        font = _font(max(1, int(size * scale * most / length)), weight)
    left, top, right, bottom = map(int, font.getbbox(text, anchor=anchor))
    cover = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(cover).text((-left, -top), text, 255, font, anchor)
    if room and cover.width > room * scale:
        left = round(left * room * scale / cover.width)
        cover = cover.resize((room * scale, cover.height), Image.Resampling.BOX)
    return Stencil.cut(cover, left, top, scale)
