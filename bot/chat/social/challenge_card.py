"""The public card of a challenge. It never shows a card of the deal, or its number."""

from bot.chat import wording
from bot.chat.screen import Button, Edit, Screen, Style
from bot.chat.social.routes import AcceptChallenge, RefreshChallenge
from bot.services import challenges
from bot.services.app import App
from bot.services.challenges import Table

_ROWS = 10


def card_screen(table: Table, now: float, invited: int | None = None) -> Screen:
    challenge, still_open = table.challenge, now < table.challenge.closes_at
    whom = f"<@{invited}>, and anyone else," if invited else "you"
    lines = [
        f"⚔️ **{wording.name(table.challenger)}** challenges {whom} to the same deal.",
        f"-# {table.first.rules} · One attempt each, in private · "
        f"{'Closes' if still_open else 'Closed'} {wording.moment(challenge.closes_at)}",
    ]
    for place, (name, record) in enumerate(table.results[:_ROWS], 1):
        lines.append(f"**{place}** · {wording.name(name)}\n-# {wording.result_line(record)}")
    if len(table.results) > _ROWS:
        lines.append(f"…and {len(table.results) - _ROWS:,} more.")
    buttons = [
        Button("Play this deal", AcceptChallenge(challenge.id), Style.GREEN, still_open),
        Button("Refresh", RefreshChallenge(challenge.id)),
    ]
    return Screen("\n".join(lines), [buttons], private=False, ping=invited)


async def card_update(app: App, challenge_id: int) -> Edit | None:
    table = await challenges.table(app, challenge_id)
    channel, message = table.challenge.channel_id, table.challenge.message_id
    if not channel or not message:
        return None
    return Edit(card_screen(table, app.clock()), (channel, message))
