"""Settings, from the environment and then `.env`. They are read at start, never at import."""

from __future__ import annotations

import os
import re
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import parse_qsl, quote

import platformdirs
from pydantic import (
    Field,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict
from yarl import URL

from bot.domain.errors import SetupError
from bot.runtime.env_file import read_env_file, unquoted

ENV_FILE = Path(".env")

_URL_FORMS = "must be sqlite:///path/to/file.db or postgresql://user:password@host/name"
# The password runs to the last `@` that a host and a name follow, so it needs no escaping.
_POSTGRESQL = re.compile(
    r"(?:(?P<user>[^:/?]*)(?::(?P<password>.*))?@)?"
    r"(?P<place>(?:\[[0-9A-Fa-f:.]+\]|[\w.-]*)(?::(?P<port>[^/?@]*))?/[^?@]+(?:\?(?P<query>.*))?)"
)
_POSTGRESQL_OPTIONS = ("sslmode", "ssl", "host", "port", "user", "password")
_OTHER_CLIENTS_OPTIONS = (
    "application_name",
    "channel_binding",
    "connect_timeout",
    "connection_limit",
    "pgbouncer",
    "pool_timeout",
    "supa",
)
"""Hosts put these in the URLs that they hand out. They are accepted, and have no effect."""
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")


def data_file(name: str) -> Path:
    return platformdirs.user_data_path("klondike", appauthor=False) / name


def sqlite_url(path: Path) -> str:
    return "sqlite:///" + str(path).replace("%", "%25").replace("?", "%3F")


def database_url(text: str) -> str:
    """The one spelling of a database's URL that the storage layer takes."""
    scheme, _, rest = text.strip().partition("://")
    scheme = scheme.lower().partition("+")[0]
    if scheme in ("postgres", "postgresql"):
        return _postgresql_url(rest)
    if scheme == "sqlite" and rest.startswith("/") and rest not in ("/", "/:memory:"):
        try:
            return f"sqlite:///{Path(rest[1:]).expanduser()}"
        except RuntimeError:
            raise ValueError("starts with a ~ that names no home directory") from None
    raise ValueError(_URL_FORMS)


def _postgresql_url(rest: str) -> str:
    parts = _POSTGRESQL.fullmatch(rest)
    if parts is None:
        raise ValueError(_URL_FORMS)
    _check_port(parts["port"])
    options = dict(parse_qsl(parts["query"] or ""))
    if not set(options) <= {*_POSTGRESQL_OPTIONS, *_OTHER_CLIENTS_OPTIONS}:
        raise ValueError(f"after its ?, takes only {', '.join(_POSTGRESQL_OPTIONS)}")
    if options.get("sslmode", options.get("ssl", "prefer")) not in _SSL_MODES:
        raise ValueError(f"its sslmode must be one of {', '.join(_SSL_MODES)}")
    given = [part for part in (parts["user"], parts["password"]) if part is not None]
    login = ":".join(quote(part, safe="%") for part in given)
    return f"postgresql://{login}{'@' if login else ''}{parts['place']}"


def _check_port(port: str | None) -> None:
    if port is not None and not (re.fullmatch("[0-9]{1,5}", port) and 1 <= int(port) <= 65535):
        raise ValueError("has a port that is not a number from 1 to 65535")


def _table_url(text: str) -> str:
    """As a browser writes it, and ending in a slash, as the page's own addresses are relative."""
    url = URL(text)
    if url.user or url.query or url.fragment or not re.fullmatch(r"[\w./~-]*", url.raw_path):
        raise ValueError("must be a host and perhaps a plain path, with no @, ? or #")
    host = url.host or ""
    if url.scheme == "http" and not _is_local(host):
        raise ValueError("must start with https://, or others could read players' links")
    if host != "localhost" and not re.search(r"\w\.\w|:", host):
        raise ValueError("must have a whole host name, such as cards.example.org")
    return f"{url.origin()}{url.raw_path.rstrip('/')}/"


def _is_local(host: str) -> bool:
    try:
        return ip_address(host).is_private
    except ValueError:
        return host == "localhost"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True, frozen=True)

    discord_token: SecretStr | None = None
    database_url: str = Field(
        default_factory=lambda: sqlite_url(data_file("klondike.db")), repr=False
    )
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    rate_limit: float = Field(10, ge=0, allow_inf_nan=False)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    privacy_policy_url: str | None = Field(None, max_length=500)
    table_url: str | None = Field(None, max_length=400)
    table_port: int | None = Field(None, ge=1, le=65535)
    table_host: str = "127.0.0.1"

    @classmethod
    def load(cls) -> Self:
        """Raises `SetupError`, which names the setting and never repeats its value."""
        saved = read_env_file(ENV_FILE, [name.upper() for name in cls.model_fields])
        overridden = {name.upper() for name, value in os.environ.items() if unquoted(value)}
        values: dict[str, Any] = {n.lower(): v for n, v in saved.items() if n not in overridden}
        try:
            return cls(**values)
        except ValidationError as error:
            fault = error.errors()[0]
            name = "".join(f"{str(part).upper()}: " for part in fault["loc"][:1])
            message = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
            raise SetupError(f"{name}{message}.") from None

    @model_validator(mode="before")
    @classmethod
    def _without_quotes(cls, values: dict[str, object]) -> dict[str, object]:
        """`docker run --env-file` and cmd's `set` leave quotes and spaces in the value."""
        bare = {name: unquoted(v) if isinstance(v, str) else v for name, v in values.items()}
        return {name: value for name, value in bare.items() if value != ""}

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, text: str | None) -> str | None:
        if text is None:
            return None
        token = re.sub(r"(?i)^bot\s+", "", text.strip("`<>,; \u200b\ufeff"))
        if not re.fullmatch(r"[A-Za-z0-9._-]+", token):
            raise ValueError("has a space or a character that no token has; copy it again")
        return token

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, text: str) -> str:
        return database_url(text)

    @field_validator("discord_api_url", "discord_gateway_url", "privacy_policy_url", "table_url")
    @classmethod
    def _address(cls, text: str | None, info: ValidationInfo) -> str | None:
        if text is None:
            return None
        scheme = "ws" if info.field_name == "discord_gateway_url" else "http"
        host = r"(?:[^/?#\s<>]*@)?(?:\[[0-9A-Fa-f:.]+\]|[\w.-]+)"
        parts = re.fullmatch(rf"{scheme}s?://{host}(?::([^/?#]*))?(?:[/?#][^\s<>]*)?", text)
        if parts is None:
            raise ValueError(f"must be an address that starts with {scheme}:// or {scheme}s://")
        _check_port(parts[1])
        return text

    @field_validator("table_url")
    @classmethod
    def _fit_for_links(cls, text: str | None) -> str | None:
        return None if text is None else _table_url(text)

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, text: str) -> str:
        return text.upper()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, text: str | None) -> list[int] | None:
        if text is None:
            return None
        ids: set[int] = set()
        for part in re.split(r"[\s,]+", text.strip(" [],")):
            ends = re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part)
            span = range(int(ends[1]), int(ends[2] or ends[1]) + 1) if ends else None
            if not span:
                raise ValueError("must list shard numbers, such as 0,1 or 0-3")
            ids.update(span)
        return sorted(ids)

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and must run from 0 to one below it")
        return self

    @model_validator(mode="after")
    def _table_is_whole(self) -> Self:
        if self.table_url and not self.table_port:
            raise ValueError("TABLE_URL needs TABLE_PORT, the port that your proxy passes it to")
        if self.table_port and not self.table_url:
            raise ValueError("TABLE_PORT needs TABLE_URL, the address that players open")
        if self.table_port and self.table_port == self.metrics_port:
            raise ValueError("TABLE_PORT and METRICS_PORT must differ")
        return self
