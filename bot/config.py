"""Settings, from the environment and then `.env`. They are read at start, never at import."""

from __future__ import annotations

import codecs
import re
from pathlib import Path
from typing import Annotated, Literal, Self

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from bot.errors import SetupError

ENV_FILE = Path(".env")


def data_file(name: str) -> Path:
    return platformdirs.user_data_path("klondike", appauthor=False) / name


def database_url(text: str) -> str:
    """The one spelling of a database's URL that the storage layer takes."""
    scheme, separator, rest = text.strip().partition("://")
    scheme = scheme.lower().partition("+")[0]
    if scheme in ("postgres", "postgresql") and separator:
        return f"postgresql://{rest}"
    if scheme == "sqlite" and rest.startswith("/") and rest not in ("/", "/:memory:"):
        return f"sqlite:///{Path(rest[1:]).expanduser()}"
    raise ValueError("must be sqlite:///path/to/file.db or postgresql://user:password@host/name")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(extra="ignore", env_ignore_empty=True, frozen=True)

    discord_token: SecretStr | None = None
    database_url: str = Field(
        default_factory=lambda: f"sqlite:///{data_file('klondike.db')}", repr=False
    )
    discord_api_url: str | None = Field(None, pattern=r"^https?://\S+$")
    discord_gateway_url: str | None = Field(None, pattern=r"^wss?://\S+$")
    shard_count: int | None = Field(None, ge=1)
    shard_ids: Annotated[list[int] | None, NoDecode] = None
    rate_limit: float = Field(10, ge=0, allow_inf_nan=False)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"
    metrics_port: int | None = Field(None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"
    privacy_policy_url: str | None = Field(None, pattern=r"^https?://[^\s<>]+$", max_length=500)

    @classmethod
    def load(cls) -> Self:
        """Raises `SetupError`, which names the setting and never repeats its value."""
        try:
            return cls(_env_file=ENV_FILE, _env_file_encoding=_encoding(ENV_FILE))
        except (OSError, UnicodeError) as error:
            raise SetupError(f"{ENV_FILE} cannot be read: {type(error).__name__}.") from None
        except ValidationError as error:
            fault = error.errors()[0]
            name = "".join(f"{str(part).upper()}: " for part in fault["loc"][:1])
            raise SetupError(f"{name}{fault['msg'].removeprefix('Value error, ')}.") from None

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, text: str | None) -> str | None:
        return re.sub(r"(?i)^bot\s+", "", (text or "").strip().strip("'\"")) or None

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, text: str) -> str:
        return database_url(text)

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, text: str) -> str:
        return text.strip().upper()

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, text: str | None) -> list[int] | None:
        if text is None:
            return None
        parts = re.split(r"[\s,]+", text.strip(" [],"))
        ranges = [re.fullmatch(r"([0-9]{1,5})(?:-([0-9]{1,5}))?", part) for part in parts]
        ids = {n for r in ranges if r for n in range(int(r[1]), int(r[2] or r[1]) + 1)}
        if not ids or not all(ranges):
            raise ValueError("must list shard numbers, such as 0,1 or 0-3")
        return sorted(ids)

    @model_validator(mode="after")
    def _shards_fit(self) -> Self:
        if self.shard_ids and max(self.shard_ids) >= (self.shard_count or 0):
            raise ValueError("SHARD_IDS needs SHARD_COUNT, and must run from 0 to one below it")
        return self


def _encoding(path: Path) -> str:
    """Notepad writes a byte-order mark, and PowerShell's `>` writes UTF-16."""
    start = path.read_bytes()[:2] if path.is_file() else b""
    return "utf-16" if start in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE) else "utf-8-sig"
