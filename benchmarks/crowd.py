"""Simulated players for `benchmarks.load`. They can play this release and the first."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager, suppress
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from tests.process.loopback import POST, THINK, UPDATE, Exchange
from tests.process.payloads import Message
from tests.process.people import WIN, Person, shown, until
from tests.process.running import Bot

_PRESSES_A_GAME = 100

turned_away: Counter[str] = Counter()
"""Presses that got no board, by what they got. Such an answer is quick, and must be reported."""


@dataclass
class Player:
    """Moves or draws at random, and takes a new deal as often as a person would."""

    person: Person
    rng: random.Random
    board: Message = field(init=False)
    presses_left: int = 0

    async def deal(self) -> None:
        await self.slash("resign")
        dealt = await self.slash("new", deal=self.rng.randint(1, 10**9))
        if dealt.kind == THINK:  # A late public board comes as a second message.
            await until(lambda: dealt.followups)
        self.board, self.presses_left = dealt.message, _PRESSES_A_GAME

    async def slash(self, command: str, **options: object) -> Exchange:
        return self._forget(await self.person.slash(f"solitaire {command}", **options))

    async def step(self, hints: float = 0) -> float:
        """One press, and the seconds from its gateway event to its uploaded picture."""
        if not self.presses_left or "You won" in self.board.content:
            await self.deal()
        self.presses_left -= 1
        buttons = (each for each in self.board.controls if "→" in each.get("label", ""))
        moves = [button["custom_id"] for button in buttons]
        if self.rng.random() < hints:
            return await self.press(self.board.button("Hint"))
        if moves and self.rng.random() < 0.7:
            return await self.press(self.rng.choice(moves))
        with suppress(LookupError):
            return await self.press(self.board.button("Draw", "Recycle"))
        return await self.press(self.board.button("Undo"))

    async def press(self, custom_id: str) -> float:
        exchange = await shown(await self.person.send_press(self.board, custom_id))
        if exchange.message is not self.board or not self.board.files:
            turned_away[exchange.message.content] += 1
        return float(self._forget(exchange).shown_in)

    async def finish(self, *, won: bool) -> None:
        """End a game of about a hundred moves, so that there is one to review and replay."""
        await self.slash("resign")
        await self.slash("new", deal=1)
        line = WIN if won else " ".join(WIN.split()[:60])
        self.board = (await self.slash("move", moves=line)).message
        if not won:
            self.board = (await self.slash("resign")).message

    async def flood(self, label: str, rate: int) -> None:
        """Press one button `rate` times a second, waiting for no reply."""
        started, sent = time.perf_counter(), 0
        while True:
            while sent < rate * (time.perf_counter() - started):
                # Only Draw changes the board, and its flood keeps up with that.
                pressed = self.board if label == "Draw" else copy(self.board)
                await self.person.send_press(pressed, pressed.button(label, "Recycle"))
                sent += 1
            await asyncio.sleep(0.01)

    async def look_back(self) -> None:
        while True:
            for label in ("Review", "Replay"):
                await self.person.press(self.board, label)

    def _forget(self, exchange: Exchange) -> Exchange:
        """Or a long run would keep every exchange. Only a win's answer is followed by an edit."""
        if exchange.kind in (POST, UPDATE) and "You won" not in exchange.message.content:
            del self.person.discord.exchanges[exchange.token]
        return exchange


async def seat(bot: Bot, count: int, seed: int = 0) -> list[Player]:
    """Players at different stages of their games."""
    players = []
    for number in range(count):
        player = Player(Person(bot.discord, bot.discord.new_id()), random.Random(seed + number))
        await player.deal()
        player.presses_left = player.rng.randint(1, _PRESSES_A_GAME)
        players.append(player)
    return players


async def flat_out(players: list[Player], presses: int, hints: float = 0) -> float:
    """Presses a second, when each player presses again as soon as they are answered."""
    turns, started = iter(range(presses)), time.perf_counter()

    async def play(player: Player) -> None:
        for _ in turns:
            await player.step(hints)

    await asyncio.gather(*map(play, players))
    return presses / (time.perf_counter() - started)


async def paced(players: list[Player], gap: float, rounds: int, hints: float = 0) -> list[float]:
    """The time of each press, when each player presses every `gap` seconds."""
    times = []

    async def play(player: Player) -> None:
        first = time.perf_counter() + player.rng.uniform(0, gap)
        for turn in range(rounds):
            await asyncio.sleep(first + turn * gap - time.perf_counter())
            times.append(await player.step(hints))

    await asyncio.gather(*map(play, players))
    return times


@asynccontextmanager
async def meanwhile(work: Iterable[Coroutine[Any, Any, None]]) -> AsyncIterator[None]:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each) for each in work]
        yield
        for task in tasks:
            task.cancel()
