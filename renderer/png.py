"""A picture of palette indices, as a PNG."""

from io import BytesIO

from PIL import Image

from renderer.looks import Look
from renderer.palette import palette


def encode_png(picture: Image.Image, look: Look) -> bytes:
    """Encode `picture`, which is used up."""
    picture.putpalette(palette(look.theme, look.four_colour))
    file = BytesIO()
    picture.save(file, "PNG", compress_level=2)
    return file.getvalue()
