"""The table's web server: the page, the card sheets, and three requests that take JSON."""

from __future__ import annotations

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError
from pydantic import ValidationError
from yarl import URL

from bot.domain.errors import Busy, Refusal, StorageError
from bot.presenters import labels
from bot.runtime.drawing import Drawing
from bot.runtime.listening import listening
from bot.services.account import table_sessions, visitors
from bot.services.app import App
from bot.services.game import play
from bot.table import commands, guard, playing
from bot.table.endings import result_json
from bot.table.files import File, Files
from bot.table.languages import word_for_browser, word_for_player
from bot.table.page_texts import page_words
from bot.table.racing import race_json
from bot.table.replies import Json
from bot.table.views import reply_json
from engine import KlondikeError
from engine.errors import code_of, message_of
from engine.language import reader, say, tell

log = logging.getLogger(__name__)

_SECONDS_TO_STOP = 3
_MOST_CONNECTIONS = 400
"""With those to Discord, this stays well within the usual limit of 1,024 open files."""


@asynccontextmanager
async def serving_table(
    app: App, drawing: Drawing, host: str, port: int | None
) -> AsyncIterator[None]:
    """Serve what players reach at `app.table_url`. Raises `SetupError` if the port is taken."""
    if port is None:
        yield
        return
    log.addFilter(_is_not_about_a_broken_request)
    async with listening(
        _Table(app, drawing).application(),
        host,
        port,
        "TABLE",
        most_connections=_MOST_CONNECTIONS,
        logger=log,
        auto_decompress=False,
        shutdown_timeout=_SECONDS_TO_STOP,
    ):
        log.info("Serving the table for %s on %s, port %d.", app.table_url, host, port)
        yield


def _is_not_about_a_broken_request(record: logging.LogRecord) -> bool:
    """aiohttp quotes a request that it cannot parse, with any secret in it."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError))


class _Table:
    def __init__(self, app: App, drawing: Drawing) -> None:
        assert app.table_url
        self._app, self._drawing, self._path = app, drawing, URL(app.table_url).path
        self._files, self._guard = Files(drawing), guard.Guard(app.table_url)

    def application(self) -> web.Application:
        application = web.Application(client_max_size=guard.LARGEST_BODY)
        application.on_response_prepare.append(_add_headers)
        # Where the public address has a path, some proxies pass it on and some strip it.
        for root in {"/", self._path}:
            application.add_routes(
                [
                    web.get(root, self._index),
                    web.get(root + "page/{name}", self._asset),
                    web.get(root + "cards/{name}", self._sheet),
                    web.post(root + "api/session", self._session),
                    web.post(root + "api/command", self._command),
                    web.post(root + "api/sign-out", self._sign_out),
                ]
            )
        return application

    async def _index(self, request: web.Request) -> web.Response:
        word_for_browser(request.headers.get("Accept-Language", ""))
        return self._files.index().response(request)

    async def _asset(self, request: web.Request) -> web.Response:
        return _file(request, self._files.asset(request.match_info["name"]))

    async def _sheet(self, request: web.Request) -> web.Response:
        return _file(request, await self._files.sheet(request.match_info["name"]))

    async def _session(self, request: web.Request) -> web.Response:
        async def redeem(body: bytes) -> Json:
            asked = commands.Redeem.model_validate_json(body)
            return {"session": await table_sessions.redeem(self._app, asked.link, asked.nonce)}

        return await self._answer(request, redeem)

    async def _sign_out(self, request: web.Request) -> web.Response:
        async def end(_body: bytes) -> Json:
            await table_sessions.session_of(self._app, _secret_of(request))
            await table_sessions.sign_out(self._app, _secret_of(request))
            return {}

        return await self._answer(request, end)

    async def _command(self, request: web.Request) -> web.Response:
        async def carry_out(body: bytes) -> Json:
            app, command = self._app, commands.COMMAND.validate_json(body)
            session = await table_sessions.session_of(app, _secret_of(request))
            word_for_player(session)
            try:
                reply = await playing.carry_out(app, self._drawing, session, command)
            except Busy:
                raise
            except Refusal:  # It is worth a look-up to word it as they prefer.
                word_for_player(session, await visitors.find(app, session.visitor))
                raise
            word_for_player(session, reply.player)
            answer = reply_json(reply) | {"name": session.visitor.nick or session.visitor.name}
            if reply.game.race_id or not isinstance(command, commands.OnBoard):
                answer["race"] = await race_json(app, reply.game)
            if reply.game.outcome:
                answer["result"] = await result_json(app, session.visitor, reply.game)
            if request.headers.get("Content-Language") != reader().language:
                answer["words"] = page_words()
            return answer

        return await self._answer(request, carry_out)

    async def _answer(
        self, request: web.Request, work: Callable[[bytes], Awaitable[Json]]
    ) -> web.Response:
        """What `work` makes of the request's body, or else `{"error": why}`."""
        word_for_browser(request.headers.get("Accept-Language", ""))
        try:
            return _json(200, await work(await self._guard.body_of(request)))
        except ValidationError:  # Never logged, as it quotes the request.
            return _json(400, {"error": tell(guard.RequestRefusal.UNREADABLE())})
        except KlondikeError as error:
            message, status = message_of(error), _status_of(error)
            if status == 401:
                with suppress(Busy):
                    self._guard.count_wrong_secret(request)
            if isinstance(error, StorageError):
                log.error("%s", error)
            return _json(status, {"error": tell(message) if message else str(error)})
        except Exception:
            log.exception("A request to the table failed")
            return _json(500, {"error": say(labels.FAULT)})


def _secret_of(request: web.Request) -> str:
    return request.headers.get("Authorization", "").removeprefix("Bearer ")


def _status_of(error: KlondikeError) -> int:
    if isinstance(error, guard.TurnedAway):
        return error.status
    if isinstance(code_of(error), table_sessions.Closed):
        return 401
    if code_of(error) is play.NoAccess.NOT_YOURS:
        return 403
    if isinstance(error, Busy):
        return 429
    return 503 if isinstance(error, StorageError) else 409


def _file(request: web.Request, file: File | None) -> web.Response:
    return file.response(request) if file else web.Response(status=404)


def _json(status: int, body: Json) -> web.Response:
    return web.json_response(body, status=status, headers={"Cache-Control": "no-store"})


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(guard.HEADERS)
