"""A player at the table in Chromium, who acts through a real mouse, finger or keyboard."""

import asyncio
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from engine.moves import HOME

CHROMIUM = shutil.which("chromium")
_OFFLINE = ["--disable-background-networking", "--disable-component-update"]
_PATIENCE = 90
SETTLED = """() => new Promise((done) => {
    const check = () => document.querySelector("#board[aria-busy=false]") && done(null);
    const changes = { attributeFilter: ["aria-busy"], subtree: true };
    new MutationObserver(check).observe(document.body, changes);
    check();
})"""
_GRIP_AND_TARGET = """([card, pile]) => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const [from, to] = [box(`[data-card="${card}"]`), box(`[data-pile="${pile}"]`)];
    const grip = 0.08 * from.height;  // Near its top, as the rest may be covered.
    return [
        [from.x + from.width / 2, from.y + grip],
        [to.x + to.width / 2, to.bottom - from.height + grip],
    ];
}"""


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        yield browser
        await browser.close()


def target_of(move):
    return f"F{move.card.code[1]}" if move.to == HOME else str(move.to + 1)


class Tab:
    def __init__(self, page):
        self.page, self.faults, self._devtools = page, [], None
        page.on("pageerror", self.faults.append)
        page.on("console", self._logged)

    async def open(self, url):
        await self.page.goto(url)
        await self.settled()
        return self

    async def settled(self):
        """Wait until every action has had its answer."""
        await asyncio.wait_for(self.page.evaluate(SETTLED), _PATIENCE)

    async def devtools(self, method, **parameters):
        self._devtools = self._devtools or await self.page.context.new_cdp_session(self.page)
        return await self._devtools.send(method, parameters)

    def pile(self, code):
        return self.page.locator(f'[data-pile="{code}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).last

    async def press(self, *names):
        """By the keyboard, as the page ignores a quick second tap that lands on another button."""
        for name in names:
            await self.button(name).press("Enter")

    async def centre(self, code):
        box = await self.pile(code).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    async def ends_of(self, move):
        """Where to take hold of a move's card, and where to let it go."""
        return await self.page.evaluate(_GRIP_AND_TARGET, [move.card.code, target_of(move)])

    async def drag(self, move, miss=(0, 0)):
        mouse = self.page.mouse
        if move.card is None:
            await mouse.click(*await self.centre("S"))
            return
        start, (x, y) = await self.ends_of(move)
        await mouse.move(*start)
        await mouse.down()
        await mouse.move(x + miss[0], y + miss[1])
        await mouse.up()

    async def touch(self, *points):
        """Put a finger down at the first point, and lift it at the last."""
        for index, (x, y) in enumerate(points):
            kind = "touchMove" if index else "touchStart"
            await self.devtools(
                "Input.dispatchTouchEvent", type=kind, touchPoints=[{"x": x, "y": y}]
            )
        await self.devtools("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def _logged(self, message):
        # A refused or lost request is logged too, and is no fault of the page's.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)
