"""Retakes docs/images/table.webp: the table on a desktop and on a phone, in mid-drag.

    python -m scripts.table_picture

It needs Chromium on the PATH.
"""

import asyncio
import tempfile
from io import BytesIO

from PIL import Image

from bot.runtime.compiling import prepare_cache
from engine import Move
from scripts.pictures import IMAGES
from tests.bot.table.browser import Tab, chromium
from tests.bot.table.site import Site
from tests.bot.world import WIN, Clock, deal, make, open_app, visitor

_WINDOWS = (1120, 760), (370, 760)
_GAP = 24


async def main() -> None:
    prepare_cache()
    with tempfile.TemporaryDirectory() as folder:
        app, who = await open_app(f"sqlite:///{folder}/klondike.db", Clock()), visitor(1)
        await deal(app, who, 1)
        await make(app, who, WIN[: WIN.index(Move.parse("TC-3")) + 1])
        async with Site(app) as site, chromium() as browser:
            tab = await Tab(await browser.new_page()).open(await site.link(who))
            shots = [await shoot(tab, *window) for window in _WINDOWS]
        await app.close()
    desktop, phone = shots
    sheet = Image.new("RGBA", (desktop.width + _GAP + phone.width, desktop.height))
    sheet.paste(desktop)
    sheet.paste(phone, (desktop.width + _GAP, 0))
    sheet.save(IMAGES / "table.webp", quality=85)


async def shoot(tab: Tab, width: int, height: int) -> Image.Image:
    page = tab.page
    await page.set_viewport_size({"width": width, "height": height})
    await asyncio.sleep(0.5)
    (x, y), _ = await tab.ends_of(Move.parse("KH-1"))
    await page.mouse.move(x, y)
    await page.mouse.down()
    await page.mouse.move(x + width / 20, y + height / 4)
    shot = await page.screenshot()
    await page.mouse.move(x, y)
    await page.mouse.up()
    return Image.open(BytesIO(shot))


if __name__ == "__main__":
    asyncio.run(main())
