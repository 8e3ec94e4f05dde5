"""A careless player's fingers, as pointer events that a script sends to the page.

WebKit's driver has no touch, and no driver can time two taps on a busy machine. So these events
carry their own clock, and cards fly only while a gesture wants them to.
"""

import math

from engine.moves import HOME
from tests.bot.table.browser import target_of

_FINGER, _THUMB, _RESTING = 11, 12, 13
_SLIP = 12
_FIND = """async (selectors) => {
    const find = () => selectors.map((selector) => document.querySelector(selector));
    while (find().includes(null)) await new Promise((done) => setTimeout(done, 5));
    for (const flight of document.getAnimations()) flight.finish();
    return find().map((each) => each.getBoundingClientRect().toJSON());
}"""
_SEND = """(events) => {
    const fingers = (window.fingers ??= { clock: 1e6, down: new Map() });
    for (const flight of document.getAnimations()) flight.finish();
    fingers.clock += 1000;
    for (const [type, pointerId, clientX, clientY, wait] of events) {
        fingers.clock += wait;
        if (type === "escape") {
            dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
            continue;
        }
        if (type === "down") {
            const target = document.elementFromPoint(clientX, clientY);
            fingers.down.set(pointerId, { target, isPrimary: !fingers.down.size });
        }
        const { target, isPrimary } = fingers.down.get(pointerId);
        if (type === "up" || type === "cancel") fingers.down.delete(pointerId);
        const how = { pointerId, clientX, clientY, isPrimary, pointerType: "touch", bubbles: true };
        const event = new PointerEvent(`pointer${type}`, how);
        target.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: fingers.clock }));
    }
}"""


async def boxes(engine, *cards_or_piles):
    """Where each lies once it is at rest. It waits for a card that the server has yet to show."""
    selectors = [
        f'[data-pile="{each}"]' if isinstance(each, str) else f'[data-card="{each.code}"]'
        for each in cards_or_piles
    ]
    return await engine.run(_FIND, selectors)


def grip(box):
    """Near its top, as the rest may be covered."""
    return box["x"] + box["width"] / 2, box["y"] + 0.15 * min(box["height"], box["width"])


async def ends_of(engine, move, board):
    """Where to take hold of a move's card, and where to let it go."""
    under = () if move.to == HOME else board.up[move.to][-1:]
    card, pile, *_ = await boxes(engine, move.card, target_of(move), *under)
    return grip(card), grip(pile | {"y": pile["bottom"] - card["height"]})


class Fingers:
    def __init__(self, engine, rng):
        self.engine, self.rng, self.used = engine, rng, set()

    async def make(self, move, board):
        """One move, by any gesture that means it, perhaps with a thumb on the glass."""
        if move.card is None:
            events = self._tap(grip(*await boxes(self.engine, "S")))
        else:
            ways = [self.drag, self.drag_under_a_thumb, self.tap_and_tap]
            ways += [self.double_tap_and_more] * 2 * (move.to == HOME)
            events = self._choose(ways)(*await ends_of(self.engine, move, board))
        if self.rng.random() < 0.3:
            thumb = grip(*await boxes(self.engine, self.rng.choice("SW1234567")))
            events = [
                ("down", _RESTING, *thumb, 0),
                *_later(events, 900),
                ("up", _RESTING, *thumb, 50),
            ]
        await self.engine.run(_SEND, events)

    async def fumble(self, board):
        """Something that means no move, made on a card that could go home if there is one."""
        columns = [cards for cards in board.up if cards]
        tempting = [cards for cards in columns if board.goes_home(cards[-1])]
        cards = self.rng.choice(tempting or columns)
        found = await boxes(self.engine, cards[0], cards[-1], "S", "FS")
        ways = [self.give_up, self.cancel, self.escape, self.two_fingers, self.rest, self.swipe]
        ways += [self.two_cards, self.covered_card, self.covered_card_then_home] * (len(cards) > 1)
        events = self._choose(ways)(*map(grip, found))
        await self.engine.run(_SEND, [*events, ("escape", 0, 0, 0, 0)])

    def drag(self, start, end):
        return self._stroke(start, self._near(end))

    def drag_under_a_thumb(self, start, end):
        *carrying, drop = self.drag(start, end)
        return [*carrying, *self._tap(start, finger=_THUMB), drop]

    def tap_and_tap(self, start, end):
        return [*self._tap(start), *_later(self._tap(end), 200)]

    def double_tap_and_more(self, start, _end):
        """The later taps fall on the card as it flies, and on what it still hides."""
        taps = [_later(self._tap(start), wait) for wait in (0, 90, 90, 400, 90)]
        return [event for tap in taps for event in tap]

    def give_up(self, _first, last, _stock, home):
        return self._stroke(last, home, self._near(last))

    def cancel(self, _first, last, _stock, home):
        return [*self._stroke(last, home)[:-1], ("cancel", _FINGER, *home, 30)]

    def escape(self, _first, last, _stock, home):
        *carrying, drop = self._stroke(last, home)
        return [*carrying, ("escape", 0, 0, 0, 30), drop]

    def two_fingers(self, _first, last, stock, _home):
        one, other = self._tap(stock), self._tap(last, finger=_THUMB)
        return [one[0], other[0], one[-1], other[-1]]

    def rest(self, _first, _last, stock, _home):
        return [("down", _FINGER, *stock, 0), ("up", _FINGER, *stock, 1500)]

    def swipe(self, _first, last, stock, _home):
        return self._stroke(stock, last)

    def two_cards(self, first, last, _stock, _home):
        return [*self._tap(first), *self._tap(last)]

    def covered_card(self, first, _last, _stock, _home):
        return [*self._tap(first), *self._tap(first)]

    def covered_card_then_home(self, first, _last, _stock, home):
        return [*self._tap(first), *self._tap(home)]

    def _choose(self, ways):
        """One that has yet to be used, if there is one."""
        way = self.rng.choice([each for each in ways if each.__name__ not in self.used] or ways)
        self.used.add(way.__name__)
        return way

    def _tap(self, point, finger=_FINGER):
        return self._stroke(point, self._near(point), finger=finger)

    def _stroke(self, first, *others, finger=_FINGER):
        moves = [("move", finger, *point, 30) for point in others]
        return [("down", finger, *first, 30), *moves, ("up", finger, *others[-1], 30)]

    def _near(self, point):
        angle = self.rng.uniform(0, math.tau)
        return point[0] + _SLIP * math.cos(angle), point[1] + _SLIP * math.sin(angle)


def _later(events, wait):
    return [(*events[0][:-1], wait), *events[1:]]
