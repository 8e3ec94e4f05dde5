"""The page's own files and the card sheets, each prepared once and kept in memory."""

from __future__ import annotations

import asyncio
import gzip
import hashlib
import html
import json
from importlib import resources
from string import Template

from aiohttp import web

from bot.runtime.drawing import Drawing
from bot.table.page_texts import page_words
from bot.table.views import sheet_name
from engine.language import reader
from renderer.looks import Look, Theme
from renderer.requests import CardSheet

_PAGE = resources.files("bot.table") / "page"
_TEXT_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml"}
_LOOKS = {
    sheet_name(theme, four_colour): Look(theme, four_colour)
    for theme in Theme
    for four_colour in (False, True)
}


class File:
    def __init__(self, content_type: str, data: bytes) -> None:
        self._type, self._data = content_type, data
        self._zipped = None if content_type == "image/png" else gzip.compress(data)
        self._tag = hashlib.sha256(data).hexdigest()[:16]

    def response(self, request: web.Request) -> web.Response:
        """Browsers ask each time whether it has changed, so an upgrade never mixes versions."""
        headers = {
            "Cache-Control": "no-cache",
            "ETag": f'W/"{self._tag}"',
            "Vary": "Accept-Encoding, Accept-Language",
        }
        if any(tag.value == self._tag for tag in request.if_none_match or ()):
            return web.Response(status=304, headers=headers)
        headers["Content-Type"] = self._type
        if self._zipped and "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=self._zipped, headers=headers | {"Content-Encoding": "gzip"})
        return web.Response(body=self._data, headers=headers)


class Files:
    def __init__(self, drawing: Drawing) -> None:
        self._drawing = drawing
        self._assets = {
            path.name: File(f"{kind}; charset=utf-8", path.read_bytes())
            for path in _PAGE.iterdir()
            if (kind := _TEXT_TYPES.get(path.name.rpartition(".")[2]))
        }
        self._template = Template((_PAGE / "index.html").read_text(encoding="utf-8"))
        self._indexes: dict[str, File] = {}
        self._sheets: dict[str, File] = {}
        self._drawing_a_sheet = asyncio.Lock()

    def asset(self, name: str) -> File | None:
        return self._assets.get(name)

    def index(self) -> File:
        """It holds the present reader's words, so the page can speak before it is let in."""
        language = reader().language
        if language not in self._indexes:
            words = page_words()
            modules = sorted(name for name in self._assets if name.endswith(".js"))
            page = self._template.substitute(
                language=language,
                title=html.escape(words["texts"]["title"]),
                needs_script=html.escape(words["texts"]["needsScript"]),
                words=json.dumps(words, ensure_ascii=False).replace("<", "\\u003c"),
                preloads="".join(f'<link rel="modulepreload" href="page/{m}">' for m in modules),
            )
            self._indexes[language] = File("text/html; charset=utf-8", page.encode())
        return self._indexes[language]

    async def sheet(self, name: str) -> File | None:
        if name in _LOOKS and name not in self._sheets:
            async with self._drawing_a_sheet:
                if name not in self._sheets:
                    data = await self._drawing.draw(CardSheet(), _LOOKS[name])
                    self._sheets[name] = File("image/png", data)
        return self._sheets.get(name)
