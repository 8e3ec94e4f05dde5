"""Writes a picture of palette indices as a PNG, quicker and smaller than Pillow does."""

import struct
from collections.abc import Iterator

from PIL import Image, ImageChops
from zlib_ng import zlib_ng as zlib

from renderer.looks import Look
from renderer.palette import palette

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTED = 3
_UP = 2
"""The filter that stores each row as its difference from the one above, which is mostly zeros."""
# Level 2 measured both quicker and smaller than level 1, and a small hash table is quicker
# to maintain than the default one.
_LEVEL, _MEMORY_LEVEL = 2, 5
_BAND = 134
"""Rows compressed at a time. Whole copies of the picture would each be mapped afresh by the
allocator, and the page faults took as long as the compression."""


def encode_png(picture: Image.Image, look: Look) -> bytes:
    compressor = zlib.compressobj(_LEVEL, memLevel=_MEMORY_LEVEL)
    stream = b"".join([*map(compressor.compress, _bands(picture)), compressor.flush()])
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">2I5B", *picture.size, 8, _PALETTED, 0, 0, 0)),
            _chunk(b"PLTE", palette(look.theme, look.four_colour)),
            _chunk(b"IDAT", stream),
            _chunk(b"IEND", b""),
        )
    )


def _bands(picture: Image.Image) -> Iterator[bytes]:
    width, height = picture.size
    for top in range(0, height, _BAND):
        bottom = min(top + _BAND, height)
        # A crop pads with zeros: above the first row, and to the left, where each names its filter.
        rows = ImageChops.subtract_modulo(
            picture.crop((-1, top, width, bottom)), picture.crop((-1, top - 1, width, bottom - 1))
        )
        rows.paste(_UP, (0, 0, 1, rows.height))
        yield rows.tobytes()


def _chunk(kind: bytes, data: bytes) -> bytes:
    body = kind + data
    return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))
