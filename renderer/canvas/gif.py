"""Writes a GIF a frame at a time, each holding only what changed.

Pillow's own writer keeps every frame in memory until the last, which is 300 MB for a replay.
`GifImagePlugin.getdata` is a legacy call, and so Pillow's version is capped.
"""

import struct
from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops

from renderer.canvas.palette import CLEAR, palette
from renderer.looks import Look

Frame = tuple[Image.Image, int]
"""A picture, and the milliseconds for which it shows."""

_LOOP_FOR_EVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_GLOBAL_PALETTE_OF_256 = 0xF7
_KEEP_PREVIOUS = 1


def encode_gif(frames: Iterable[Frame], look: Look, loop: bool) -> bytes:
    parts: list[bytes] = []
    previous = None
    for picture, duration in frames:
        if previous is None:
            screen = struct.pack("<2H3B", *picture.size, _GLOBAL_PALETTE_OF_256, 0, 0)
            parts += b"GIF89a", screen, palette(look.theme, look.four_colour).ljust(768, b"\0")
            if loop:
                parts.append(_LOOP_FOR_EVER)
            patch, corner = picture.copy(), (0, 0)
        else:
            patch, corner = _change(previous, picture)
        parts += GifImagePlugin.getdata(
            patch, corner, duration=duration, transparency=CLEAR, disposal=_KEEP_PREVIOUS
        )
        previous = picture
    return b"".join([*parts, b";"])


def _change(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    difference = ImageChops.subtract_modulo(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    changed = difference.crop(box).point([0] + [255] * 255, "1")
    patch = Image.new("L", changed.size, CLEAR)
    patch.paste(after.crop(box), mask=changed)
    return patch, (box[0], box[1])
