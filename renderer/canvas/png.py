"""Writes a picture of palette indices as a PNG, in a fraction of the time that Pillow takes."""

import struct

from PIL import Image

from renderer.canvas.palette import palette
from renderer.looks import Look

try:
    from isal import isal_zlib as zlib
except ImportError:  # It has no wheel for Windows on ARM.
    import zlib  # type: ignore[no-redef]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PALETTED = 3
_LEVEL = 2


def encode_png(picture: Image.Image, look: Look) -> bytes:
    # A zero before each row is how PNG says "not filtered". A stride puts one after each.
    rows = memoryview(picture.tobytes("raw", "L", picture.width + 1))
    compressor = zlib.compressobj(_LEVEL)
    stream = compressor.compress(b"\0"), compressor.compress(rows[:-1]), compressor.flush()
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">2I5B", *picture.size, 8, _PALETTED, 0, 0, 0)),
            _chunk(b"PLTE", palette(look.theme, look.four_colour)),
            _chunk(b"IDAT", b"".join(stream)),
            _chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    body = kind + data
    return struct.pack(">I", len(data)) + body + struct.pack(">I", zlib.crc32(body))
