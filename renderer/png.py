"""Writes a picture of palette indices as a PNG, in under half the time that Pillow takes."""

import struct

from PIL import Image
from zlib_ng import zlib_ng as zlib

from renderer.looks import Look
from renderer.palette import palette

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTED = 3
# Level 2 measured both quicker and smaller than level 1, and a small hash table is quicker
# to maintain than the default one.
_LEVEL, _MEMORY_LEVEL = 2, 6


def encode_png(picture: Image.Image, look: Look) -> bytes:
    width, height = picture.size
    # A crop pads with zeros, and a zero before each row is how PNG says "not filtered".
    rows = picture.crop((-1, 0, width, height)).tobytes()
    compressor = zlib.compressobj(_LEVEL, memLevel=_MEMORY_LEVEL)
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, _PALETTED, 0, 0, 0)),
            _chunk(b"PLTE", palette(look.theme, look.four_colour)),
            _chunk(b"IDAT", compressor.compress(rows) + compressor.flush()),
            _chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    body = kind + data
    return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))
