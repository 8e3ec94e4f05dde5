"""Whether a deal is still secret, and what may be shown of it.

A deal is secret while somebody can still be ranked on it: until its daily, challenge or race
closes. Every game on such a deal holds that moment in `secret_until`, the challenger's own
included. Until then its player is shown what they saw while playing, and nothing more: not the
deal's number, the solver's findings, or a practice game in which to look further.

A deal that has been shown is never secret again. If its player alone knows more of it, it can be a
challenge whose card says so. If everyone may, it cannot be a challenge.
"""

from __future__ import annotations

from datetime import date
from typing import Any

from bot.domain.days import close_of, first_open_day
from bot.domain.errors import Refusal
from bot.domain.game_record import GameRecord
from bot.domain.records import Kind
from bot.services.app import App
from bot.storage import challenges, dailies, games, players, tombstones
from bot.storage.database import Connection
from engine.messages import Code, later

_GIVES_CARDS_AWAY = ("number", "position", "plan", "log", "undone", "checksum", "recalled")


class Secret(Code):
    OTHERS_MAY_PLAY = later(
        "Others can still be ranked on that deal, so I show no more of it than you have seen. "
        "Ask again once its daily, challenge or race has closed."
    )
    DAILY_OPEN = later("That daily is still open. Games can be compared once it has closed.")
    NOT_PUBLIC = later(
        "That replay stays private, as the game was private or its deal is in an open daily or "
        "challenge."
    )
    KEPT_FOR_DAILY = later("That deal is kept for a daily, and can be dealt once its day closes.")
    IN_CHALLENGE = later("That deal is in an open challenge. Play it from the challenge's card.")
    ATTEMPT_OPEN = later("You are playing that deal in a challenge. Finish that attempt first.")
    ATTEMPT_USED = later("You had your one attempt at this deal before you deleted your data.")


class Unfit(Code):
    """That game cannot be a challenge, though an earlier one might."""

    SECRET = later(
        "Others are yet to play that deal, so it cannot be a challenge until its daily or "
        "challenge closes."
    )
    PRACTICE = later("A practice game cannot be a challenge.")
    WITH_OTHERS = later("A race or a channel's game cannot be a challenge.")
    SHOWN = later("You showed that game's replay to everyone, so it cannot be a challenge.")
    USED = later("A deal can be a challenge only once, as its players are shown it afterwards.")


async def reveal(app: App, record: GameRecord) -> None:
    """Call it before showing a player more of a deal than they saw. Raises `Refusal` if secret."""
    async with app.db.transaction() as connection:
        await players.lock(connection, record.player_id)  # As making a challenge does.
        latest = await games.get(connection, record.id) or record
        if latest.is_secret(app.clock()):
            raise Refusal(Secret.OTHERS_MAY_PLAY())
        await games.note_revealed(connection, record)


async def may_show_everyone(connection: Connection, record: GameRecord, now: float) -> bool:
    """Whether the game's replay may be posted. Its deal may also be in another's challenge."""
    return not (
        record.private
        or record.is_secret(now)
        or record.number in await dailies.numbers_from(connection, first_open_day(now))
        or await challenges.open_on(connection, record.number, now)
    )


def for_export(game: dict[str, Any], now: float) -> dict[str, Any]:
    """A game's stored row, less its cards if it is in play or its deal is secret."""
    in_play = game["outcome"] is None and game["kind"] != Kind.NUMBERED
    if in_play or now < game["secret_until"]:
        return game | dict.fromkeys(_GIVES_CARDS_AWAY, "withheld while this deal is in play")
    return game


def check_day_has_closed(day: date, now: float) -> None:
    if now < close_of(day):
        raise Refusal(Secret.DAILY_OPEN())


async def check_may_deal(connection: Connection, number: int, now: float) -> None:
    if number in await dailies.numbers_from(connection, first_open_day(now)):
        raise Refusal(Secret.KEPT_FOR_DAILY())
    for challenge in await challenges.open_on(connection, number, now):
        # A number that a player chose stays free, or anyone could take deal 1 from everyone.
        source = await games.get(connection, challenge.game_id)
        if source and source.kind is not Kind.NUMBERED:
            raise Refusal(Secret.IN_CHALLENGE())


async def check_no_attempt_is_open(connection: Connection, new: GameRecord) -> None:
    """A second game on the deal would show what an attempt in play has yet to turn up.

    Someone who had the deal before their attempt has nothing left to learn, and is helped already.
    """
    match await games.on_deal(connection, new.player_id, new.number):
        case [only] if only.kind.ranked and not only.outcome and only.is_secret(new.started_at):
            raise Refusal(Secret.ATTEMPT_OPEN())


async def check_first_attempt(connection: Connection, player_id: int, number: int) -> None:
    if await tombstones.exists(connection, player_id, number):
        raise Refusal(Secret.ATTEMPT_USED())


async def keep_for_challenge(
    connection: Connection, record: GameRecord, now: float, seconds: float
) -> float:
    """Make the game's deal secret for `seconds`, unless it is already, and return until when.

    Raises `Refusal` with an `Unfit`. The caller holds the player's lock.
    """
    if record.kind is Kind.PRACTICE:
        raise Refusal(Unfit.PRACTICE())
    if record.kind.is_with_others:
        raise Refusal(Unfit.WITH_OTHERS())
    closings = [card.closes_at for card in await challenges.of_game(connection, record.id)]
    if still_open := [closes_at for closes_at in closings if closes_at > now]:
        return max(still_open)
    if record.is_secret(now):
        raise Refusal(Unfit.SECRET())
    same_deal = await games.on_deal(connection, record.player_id, record.number)
    if closings or any(game.has_been_a_challenge(now) for game in same_deal):
        raise Refusal(Unfit.USED())
    if not same_deal or any(game.shown for game in same_deal):
        raise Refusal(Unfit.SHOWN())
    if await games.has_another_on_its_deal(connection, record):
        await games.note_revealed(connection, record)
    if record.kind is not Kind.DAILY:  # Anyone can see all of a daily that has closed.
        await games.keep_secret(connection, record, now + seconds)
    return now + seconds
