"""The log of `klondike run`, from which secrets are struck out."""

from __future__ import annotations

import logging
import re
from urllib.parse import unquote

import aiohttp
import discord

from bot.runtime.settings import Settings

_FORMAT = "%(asctime)s %(levelname)s %(name)s: %(message)s"
_TOKENS = re.compile(r"(/(?:interactions|webhooks)/\d+/|['\"]token['\"]: ?['\"])[^\s/?'\"]+")
"""An interaction's token, in a URL or in a payload."""
_PASSWORDS = (r"://[^:/]*:(.+)@", r"[?&]password=([^&]+)")
_OUTAGES = (OSError, aiohttp.ClientError, discord.DiscordServerError)


def configure(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(settings))
    handler.addFilter(_shorten_outage)
    # LOG_LEVEL is the bot's own: at DEBUG, the libraries print whole payloads and statements.
    level = logging.getLevelNamesMapping()[settings.log_level]
    logging.basicConfig(handlers=[handler], level=max(level, logging.WARNING), force=True)
    logging.getLogger("bot").setLevel(level)
    logging.captureWarnings(True)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # No voice is used.


class Redacting(logging.Formatter):
    """Works on the finished text, so that tracebacks and the libraries' lines are covered too."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(_FORMAT)
        found = [text for form in _PASSWORDS for text in re.findall(form, settings.database_url)]
        found += [unquote(text) for text in found]
        if settings.discord_token:
            found.append(settings.discord_token.get_secret_value())
        self._secrets = sorted(set(found), key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        text = _TOKENS.sub(r"\1[hidden]", super().format(record))
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return text


def _shorten_outage(record: logging.LogRecord) -> bool:
    """discord.py logs a traceback for each failed attempt to connect, where a line says it all."""
    error = record.exc_info[1] if record.exc_info else None
    if record.name == "discord.shard" and isinstance(error, _OUTAGES):
        record.msg, record.args = f"{record.getMessage()} ({type(error).__name__}: {error})", ()
        record.exc_info = None
    return True
