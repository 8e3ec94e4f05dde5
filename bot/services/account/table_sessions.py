"""Letting a player in to the browser table: a link that works once, and the session it buys.

Only digests of the secrets are stored, so a copy of the database lets nobody in.
"""

from __future__ import annotations

import hashlib
import hmac
import secrets
from dataclasses import dataclass

from bot.domain.errors import Refusal
from bot.domain.records import Visitor
from bot.services.account import visitors
from bot.services.app import App
from bot.storage import players, table_sessions
from engine.messages import Code, later

LINK_MINUTES = 5
SESSION_DAYS = 7


class Closed(Code):
    """The secret lets nobody in. Whether it ever did is not told, and not known."""

    LINK = later(
        "This link has been used, or has expired. Type /solitaire table in Discord for a new one."
    )
    SESSION = later(
        "This table is closed. Type /solitaire table in Discord to open it. Unless you have "
        "deleted your data, your game is waiting."
    )


@dataclass(frozen=True, slots=True)
class Session:
    visitor: Visitor
    """In the server where they asked for the link."""
    locale: str
    """Of their Discord app, at that time."""


async def new_link(app: App, visitor: Visitor, locale: str) -> str:
    """The secret of a link. Any earlier link or session of the visitor's ends."""
    await visitors.enrol(app, visitor)
    link, expires_at = secrets.token_urlsafe(32), app.clock() + LINK_MINUTES * 60
    async with app.db.transaction() as connection:
        await players.lock(connection, visitor.id)
        await table_sessions.replace_with_link(
            connection, visitor, locale, _digest(link), expires_at
        )
    return link


async def redeem(app: App, link: str, nonce: str) -> str:
    """Spend a link, and return the secret of its session.

    `nonce` is a random text of the browser's. A browser that lost the answer asks again with the
    same nonce and gets the same session, while anyone else finds the link used.
    """
    secret, now = hmac.new(link.encode(), nonce.encode(), "sha256").hexdigest(), app.clock()
    expires_at = now + SESSION_DAYS * 24 * 3600
    async with app.db.write() as connection:
        await table_sessions.open_link(connection, _digest(link), _digest(secret), now, expires_at)
        if await table_sessions.find(connection, _digest(secret), now) is None:
            raise Refusal(Closed.LINK())
    return secret


async def session_of(app: App, secret: str) -> Session:
    async with app.db.look_up() as connection:
        found = await table_sessions.find(connection, _digest(secret), app.clock())
    if found is None:
        raise Refusal(Closed.SESSION())
    return Session(*found)


async def sign_out(app: App, secret: str) -> None:
    async with app.db.write() as connection:
        await table_sessions.end(connection, _digest(secret))


def _digest(secret: str) -> str:
    """A secret is 256 random bits, so it needs no salt and no slow hash."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
