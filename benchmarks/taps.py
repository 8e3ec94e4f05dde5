"""Taps to play the games of `wins.tsv` with the default controls, beside from-and-to buttons.

python -m benchmarks.taps
"""

import asyncio
from statistics import median

from benchmarks.table import Table, fresh_app
from engine import Rules
from engine.assists import can_skip, skip
from engine.moves import DRAW, parse_line
from engine.notation import describe
from engine.plans import Plan, after_tap, with_late_draws
from tests.known import WINS


async def count_taps(table: Table, line: Plan) -> int:
    """Make the line's card moves in order. A menu move is two taps: open, then choose."""
    taps, record = 0, await table.record()
    plan = with_late_draws(record.board, line)
    while not record.won:
        board, taps = record.board, taps + 1
        if "Auto-complete" in table.buttons:
            await table.press("Auto-complete")
        elif plan[0] == DRAW:
            far_enough = can_skip(board) and set(plan[: len(skip(board))]) == {DRAW}
            await table.press("Skip" if far_enough else next(iter(table.buttons)))
        elif (label := describe(board, plan[0])) in table.buttons:
            await table.press(label)
        else:
            await table.choose(label)
            taps += 1
        record = await table.record()
        rest, plan = plan, after_tap(plan, record.game.last_tap, record.board)
        if not plan and not record.won and not record.can_finish:
            raise SystemExit(f"Deal {record.number}: autoplay broke the line at {rest[:3]}")
    return taps


async def main() -> None:
    ours, from_and_to = [], []
    async with fresh_app() as app:
        for player, win in enumerate(WINS, 1):
            table, line = Table(app, player), parse_line(win["moves"])
            await table.deal(int(win["deal"]), Rules(int(win["draw"])))
            ours.append(await count_taps(table, line))
            from_and_to.append(sum(1 if move == DRAW else 2 for move in line))
    for name, taps in (("Default controls", ours), ("From-and-to buttons", from_and_to)):
        print(f"{name}: median {median(taps)} taps, from {min(taps)} to {max(taps)}")


if __name__ == "__main__":
    asyncio.run(main())
