"""Whole games by a sensible player on the real process, beside version 1.0 on the same deals.

python -m benchmarks.games [--deals 200] [--draw 1 3]

It gives the taps of a win, and the CPU and the bytes that a win costs. The player reads only the
message, never undoes and takes no hint. Each game begins with a deal that the bot chooses, so that
dealing is paid for, and then replaces it with the numbered deal that both releases play.
"""

import argparse
import asyncio
from dataclasses import dataclass
from statistics import mean, median

from benchmarks.gauges import cpu_seconds, running
from benchmarks.released import COMMIT
from tests.known import VERDICTS
from tests.process.payloads import Message
from tests.process.people import Person, shown, until
from tests.process.running import Bot
from tests.sensible import Sensible

_WARM_UP_GAMES = 4
_AT_ONCE = 8


@dataclass
class Played:
    won: bool
    player: Sensible
    cpu: float
    uploaded: int


def choices(message: Message) -> tuple[dict[str, str], dict[str, tuple[str, list[str]]]]:
    """The enabled buttons' ids, and the menu's id and value for each option, by label."""
    buttons, menu = {}, {}
    for control in (each for each in message.controls if not each.get("disabled")):
        for option in control.get("options", ()):
            menu[option["label"].replace("\ufe0e", "")] = control["custom_id"], [option["value"]]
        if "label" in control:
            buttons[control["label"].replace("\ufe0e", "")] = control["custom_id"]
    return buttons, menu


async def play(bot: Bot, number: int, draw: int, player_id: int = 1) -> Played:
    person, player, started = Person(bot.discord, player_id), Sensible(), cpu_seconds(bot)
    await person.slash("solitaire new", draw=draw)
    board = (await person.slash("solitaire new", draw=draw, deal=number)).message
    uploaded, label = len(board.files[0][1]), None
    while "You won" not in board.content:
        buttons, menu = choices(board)
        if not (label := player.choose(board.content, board.alt, list(buttons), list(menu))):
            await person.slash("solitaire resign")
            return Played(False, player, 0, 0)
        pressed = menu[label] if label in menu else (buttons[label],)
        await shown(await person.send_press(board, *pressed))
        uploaded += len(board.files[0][1])
    if label == "Auto-complete":
        await until(lambda: board.files[0][0].endswith(".gif"))
        uploaded += len(board.files[0][1])
    return Played(True, player, cpu_seconds(bot) - started, uploaded)


async def cpu_in_company(bot: Bot, numbers: list[int], draw: int) -> float:
    """The CPU of a win when several are played at once, so that the bot seldom sleeps."""

    async def one_after_another(seat: int) -> None:
        for number in numbers[seat::_AT_ONCE]:
            await play(bot, number, draw, player_id=seat + 1)

    started = cpu_seconds(bot)
    await asyncio.gather(*map(one_after_another, range(_AT_ONCE)))
    return (cpu_seconds(bot) - started) / len(numbers)


def report(name: str, games: list[Played]) -> tuple[float, float]:
    wins = [game for game in games if game.won]
    empty = sum(g.player.empty_screens for g in games) / sum(g.player.screens for g in games)
    cpu, uploaded = mean(win.cpu for win in wins), mean(win.uploaded for win in wins)
    print(
        f"  {name:<8} won {len(wins)} of {len(games)}; {empty:.1%} of screens only a free draw. "
        f"A win: median {median(win.player.taps for win in wins):g} taps, "
        f"mean {1000 * cpu:.0f} ms of CPU and {uploaded / 1000:,.0f} KB uploaded",
        flush=True,
    )
    return cpu, uploaded


async def main(deals: int, draws: list[int]) -> None:
    async with running(released=True) as old, running() as new:
        for draw in draws:
            wanted = ("winnable", str(draw), "0")
            known = [v for v in VERDICTS if (v["verdict"], v["draw"], v["passes"]) == wanted]
            numbers = [int(verdict["deal"]) for verdict in known[: _WARM_UP_GAMES + deals]]
            # Turn about, so that whatever else the machine is doing falls on both alike.
            pairs = [[await play(bot, number, draw) for bot in (old, new)] for number in numbers]
            before, after = map(list, zip(*pairs[_WARM_UP_GAMES:], strict=True))
            print(f"Draw {draw}")
            costs = zip(report(COMMIT, before), report("now", after), strict=True)
            cpu, uploaded = (now / then for then, now in costs)
            print(f"  {cpu:.0%} of the CPU, {uploaded:.0%} of the bytes")
            both_won = [
                n for n, pair in zip(numbers, pairs, strict=True) if all(g.won for g in pair)
            ]
            then, now = [await cpu_in_company(bot, both_won, draw) for bot in (old, new)]
            print(
                f"  The {len(both_won)} that both won, {_AT_ONCE} at once: {1000 * now:.0f} ms "
                f"against {1000 * then:.0f} ms, {now / then:.0%} of the CPU"
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--draw", type=int, nargs="+", choices=(1, 3), default=[1, 3])
    arguments = parser.parse_args()
    asyncio.run(main(arguments.deals, arguments.draw))
