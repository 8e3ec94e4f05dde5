"""The checks that a request passes before it is read, and the headers on every answer."""

from __future__ import annotations

import asyncio

from aiohttp import web
from yarl import URL

from bot.services.limits import RateLimit
from engine import KlondikeError
from engine.messages import Code, later

LARGEST_BODY = 1024
"""Bytes. The page's longest request is a quarter of that."""
WRONG_SECRETS_A_SECOND = 5
_SECONDS_TO_SEND = 5

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Server": "klondike",
}


class RequestRefusal(Code):
    OTHER_ORIGIN = later(
        "This table answers only at its own address. Type /solitaire table in Discord for a link."
    )
    UNREADABLE = later("The table could not read that request. Reload the page and try again.")


class TurnedAway(KlondikeError):
    def __init__(self, status: int, why: Code) -> None:
        super().__init__(why())
        self.status = status


class Guard:
    def __init__(self, public_url: str) -> None:
        self._origin = str(URL(public_url).origin())
        self._wrong_secrets = RateLimit(WRONG_SECRETS_A_SECOND)

    async def body_of(self, request: web.Request) -> bytes:
        """Raises `TurnedAway`, or `Busy` for an address that has sent too many wrong secrets."""
        if request.headers.get("Origin") != self._origin:
            raise TurnedAway(403, RequestRefusal.OTHER_ORIGIN)
        if request.content_type != "application/json":
            raise TurnedAway(415, RequestRefusal.UNREADABLE)
        if (request.content_length or 0) > LARGEST_BODY:
            raise TurnedAway(413, RequestRefusal.UNREADABLE)
        self._wrong_secrets.spend(_sender(request), actions=0)
        try:
            async with asyncio.timeout(_SECONDS_TO_SEND):
                return await request.read()
        except web.HTTPRequestEntityTooLarge:
            raise TurnedAway(413, RequestRefusal.UNREADABLE) from None
        except (TimeoutError, ConnectionError, web.RequestPayloadError):
            raise TurnedAway(408, RequestRefusal.UNREADABLE) from None

    def count_wrong_secret(self, request: web.Request) -> None:
        """Nobody can guess a secret. The limit only keeps a flood away from the database."""
        self._wrong_secrets.spend(_sender(request))


def _sender(request: web.Request) -> int:
    """A number for the address that the nearest proxy saw. The address itself is not kept."""
    # A proxy adds it at the end of the last line, or in a line of its own after the client's.
    last_line = request.headers.getall("X-Forwarded-For", [""])[-1]
    forwarded = last_line.rpartition(",")[2].strip()
    return hash(forwarded or request.remote)
