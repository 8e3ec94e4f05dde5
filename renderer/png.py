"""Writes a picture of palette indices as a PNG, in under half the time that Pillow takes.

Compression is most of what a board costs, and the bare felt under the longest column is
often a third of it, so those rows are compressed once and appended ready-made.
"""

import struct
from functools import cache

from PIL import Image
from zlib_ng import zlib_ng as zlib

from renderer.looks import Look
from renderer.palette import palette

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_ZLIB_HEADER = b"\x78\x5e"
_PALETTED = 3
_ADLER_MODULUS = 65521
# Level 2 measured both quicker and smaller than level 1, and a small hash table is quicker
# to maintain than the default one.
_LEVEL, _MEMORY_LEVEL = 2, 6
_BAND = 16
"""Bare rows are taken in multiples of this, so that few lengths need keeping."""


def encode_png(picture: Image.Image, look: Look) -> bytes:
    width, height = picture.size
    # The felt is index 0, which is what `getbbox` takes for nothing.
    lowest = box[3] if (box := picture.getbbox()) else 0
    bare = (height - lowest) // _BAND * _BAND
    # A crop pads with zeros, and a zero before each row is how PNG says "not filtered".
    rows = picture.crop((-1, 0, width, height - bare)).tobytes()
    zeros = bare * (width + 1)
    compressor = zlib.compressobj(_LEVEL, zlib.DEFLATED, -zlib.MAX_WBITS, _MEMORY_LEVEL)
    stream = (
        _ZLIB_HEADER,
        compressor.compress(rows),
        # This flush ends on a whole byte, so independently compressed blocks can follow.
        compressor.flush(zlib.Z_SYNC_FLUSH),
        _compressed_zeros(zeros),
        _checksum(rows, zeros),
    )
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">2I5B", width, height, 8, _PALETTED, 0, 0, 0)),
            _chunk(b"PLTE", palette(look.theme, look.four_colour)),
            _chunk(b"IDAT", b"".join(stream)),
            _chunk(b"IEND", b""),
        )
    )


@cache
def _compressed_zeros(count: int) -> bytes:
    return zlib.compress(bytes(count), wbits=-zlib.MAX_WBITS)


def _checksum(rows: bytes, zeros: int) -> bytes:
    """Adler-32 of `rows` and then zeros, each of which adds the low sum to the high one."""
    high, low = divmod(zlib.adler32(rows), 1 << 16)
    return struct.pack(">2H", (high + zeros * low) % _ADLER_MODULUS, low)


def _chunk(kind: bytes, data: bytes) -> bytes:
    body = kind + data
    return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))
