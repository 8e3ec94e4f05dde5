import re
from pathlib import Path

import pytest
import sqlalchemy as sa

from bot.domain.errors import SetupError
from bot.runtime.settings import Settings

TOKEN = "MTIz.Gab_c.s3cret-x"
SAVED = f"# Café\nDISCORD_TOKEN={TOKEN}\nRATE_LIMIT=2.5\n"
EXAMPLE = Path(__file__).parents[3] / ".env.example"


def load(saved):
    Path(".env").write_bytes(saved if isinstance(saved, bytes) else saved.encode())
    return Settings.load()


FILES = {
    "plain": SAVED,
    "byte-order mark": f"\ufeffDISCORD_TOKEN={TOKEN}\nRATE_LIMIT=2.5",
    "utf-16": SAVED.encode("utf-16"),
    "utf-16, big end first": f"\ufeff{SAVED}".encode("utf-16-be"),
    "utf-16 without a mark": SAVED.encode("utf-16-le"),
    "utf-16 appended": b"RATE_LIMIT=2.5\n" + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"),
    "a Windows code page": SAVED.encode("cp1252"),
    "crlf": SAVED.replace("\n", "\r\n"),
    "cr": SAVED.replace("\n", "\r"),
    "quotes": f"DISCORD_TOKEN=\"{TOKEN}\"\nRATE_LIMIT='2.5'",
    "curly quotes": f"DISCORD_TOKEN=“{TOKEN}”\nRATE_LIMIT=‘2.5’",
    "export": f"export DISCORD_TOKEN={TOKEN}\nexport  RATE_LIMIT=2.5",
    "cmd and PowerShell": f'SET DISCORD_TOKEN={TOKEN}\n$env:RATE_LIMIT = "2.5"',
    "spaces": f"  DISCORD_TOKEN = {TOKEN}\xa0\n \n\tRATE_LIMIT =\t2.5  \n\n",
    "comments": f'DISCORD_TOKEN="{TOKEN}" # the "live" one\nRATE_LIMIT=2.5 # slow\nLOG_LEVEL= # no',
    "lower case": f"discord_token={TOKEN}\nrate_limit=2.5",
    "Bot prefix": f'DISCORD_TOKEN="Bot {TOKEN}"\nRATE_LIMIT=2.5',
    "placeholder brackets": f"DISCORD_TOKEN=<{TOKEN}>\nRATE_LIMIT=2.5",
    "invisible characters": f"DISCORD_TOKEN=\u200b{TOKEN}\u2060\nRATE_LIMIT=2.5",
    "set twice": f"RATE_LIMIT=9\n{SAVED}DISCORD_TOKEN=",
    "others' variables": f"{SAVED}POSTGRES_PASSWORD='x\nDISCORD_APP_ID=1\nDISCORD_TOKEN_OLD=y",
}


@pytest.mark.parametrize("saved", FILES.values(), ids=FILES)
def test_a_file_reads_the_same_however_it_was_saved(saved):
    settings = load(saved)
    assert (settings.discord_token.get_secret_value(), settings.rate_limit) == (TOKEN, 2.5)


@pytest.mark.parametrize("quote", ["", "'", '"'])
@pytest.mark.parametrize(
    "password", ["a$b", "a${HOME}b", "a#b", "a@b", "a@b/c@d", "a/b?c:d", "a\\nb", "100%", "é =["]
)
def test_a_password_needs_no_escaping(password, quote):
    settings = load(f"DATABASE_URL={quote}postgres://ada:{password}@db:5433/games{quote}")
    url = sa.make_url(settings.database_url)
    assert url == sa.URL.create("postgresql", "ada", password, "db", 5433, "games")


@pytest.mark.parametrize(
    ("given", "read"),
    [
        ("postgresql+asyncpg://ada:a%40b@db/games", "postgresql://ada:a%40b@db/games"),
        ("POSTGRES://ada@[::1]:1/g?sslmode=require", "postgresql://ada@[::1]:1/g?sslmode=require"),
        ("postgresql:///games?host=/run/postgresql", "postgresql:///games?host=/run/postgresql"),
        ("postgres://db:6543/g?pgbouncer=true", "postgresql://db:6543/g?pgbouncer=true"),
        ("postgresql://db/games?user=ada@home", "postgresql://db/games?user=ada@home"),
        ('"sqlite:///C:\\new\\table.db"', "sqlite:///C:\\new\\table.db"),
        ("sqlite+aiosqlite:///my games.db", "sqlite:///my games.db"),
        ("sqlite:///~/games.db", f"sqlite:///{Path.home() / 'games.db'}"),
    ],
)
def test_database_urls_come_to_one_spelling(given, read):
    assert load(f"DATABASE_URL={given}").database_url == read


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("s3cret.token.alone", ".env, line 2: expected NAME=value"),
        ("DISCORD_TOKEN: s3cret", ".env, line 2: expected NAME=value"),
        ('DISCORD_TOKEN="s3cret', "line 2: the quotes round the value of DISCORD_TOKEN"),
        ("DISCORD_TOKEN=s3cret token", "DISCORD_TOKEN: has a space"),
        ("DISCORD_TOKEN=s3cret*", "DISCORD_TOKEN: has a space or a character"),
        ("DISCORD_TOKN=s3cret", "DISCORD_TOKN is not a setting; the nearest is DISCORD_TOKEN"),
        ("DISCORD_BOT_TOKEN=s3cret", "the nearest is DISCORD_TOKEN"),
        ("DATABASE_URI=postgres://a:s3cret@db/g", "the nearest is DATABASE_URL"),
        ("DATABASE_URL=postgres://a:s3creté@db/g", "DATABASE_URL has a character that cannot be"),
        ("DATABASE_URL=postgres://a:s3cret@db:five/g", "DATABASE_URL: has a port"),
        ("DATABASE_URL=postgres://a:s3cret@db:65536/g", "DATABASE_URL: has a port"),
        ("DATABASE_URL=postgres://a:s3cret/g", "DATABASE_URL: has a port"),
        ("DATABASE_URL=postgres://a:s3cret@db", "DATABASE_URL: must be"),
        ("DATABASE_URL=postgres://a:s3cret@db/g?schema=mine", "DATABASE_URL: after its ?"),
        ("DATABASE_URL=postgres://a:s3cret@db/g?ssl=true", "DATABASE_URL: its sslmode must be"),
        ("DATABASE_URL=mysql://a:s3cret@db/g", "DATABASE_URL: must be"),
        ("DATABASE_URL=sqlite:///:memory:", "DATABASE_URL: must be"),
        ("DATABASE_URL=sqlite://games.db", "DATABASE_URL: must be"),
        ("DISCORD_API_URL=http://a:s3cret@127.0.0.1:80a/api", "DISCORD_API_URL: has a port"),
        ("DISCORD_GATEWAY_URL=http://127.0.0.1", "DISCORD_GATEWAY_URL: must be an address"),
        ("PRIVACY_POLICY_URL=example.org", "PRIVACY_POLICY_URL: must be an address"),
        ("LOG_LEVEL=debug.", "LOG_LEVEL: should be 'DEBUG', 'INFO'"),
        ("RATE_LIMIT=2,5", "RATE_LIMIT: should be a valid number"),
        ("RATE_LIMIT=nan", "RATE_LIMIT: should be a finite number"),
        ("METRICS_PORT=0", "METRICS_PORT: should be greater"),
        ("SHARD_IDS=0,3-1", "SHARD_IDS: must list"),
        ("SHARD_IDS=0", "SHARD_IDS needs SHARD_COUNT"),
        ("SHARD_IDS=2\nSHARD_COUNT=2", "SHARD_IDS needs SHARD_COUNT"),
    ],
)
def test_a_mistake_gets_one_line_that_names_it_and_keeps_the_secret(line, said):
    with pytest.raises(SetupError, match=re.escape(said)) as raised:
        load(f"# Settings\r\n{line}".encode("cp1252"))
    assert "s3cret" not in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("listed", ["0,1,2", "0-2", "[2, 0, 1]", "0 1-2,"])
def test_shards_are_a_list_or_a_range(listed):
    assert load(f"SHARD_COUNT=4\nSHARD_IDS={listed}").shard_ids == [0, 1, 2]


def test_the_environment_overrides_the_file_unless_it_is_blank(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"Bot another"\r')
    monkeypatch.setenv("RATE_LIMIT", " ")
    settings = load(SAVED)
    assert (settings.discord_token.get_secret_value(), settings.rate_limit) == ("another", 2.5)


def test_a_folder_named_env_leaves_the_defaults(tmp_path):
    Path(".env").mkdir()
    settings = Settings.load()
    assert (settings.discord_token, settings.metrics_port) == (None, None)
    assert settings.database_url == f"sqlite:///{tmp_path / 'data' / 'klondike.db'}"


def test_a_file_that_notepad_named_is_pointed_out():
    Path(".env.txt").write_text(SAVED, encoding="utf-8")
    with pytest.raises(SetupError, match=r"\.env\.txt is not read"):
        Settings.load()


def test_printed_settings_hold_no_secret():
    assert "s3cret" not in repr(load(f"{SAVED}DATABASE_URL=postgres://a:s3cret@db/g"))


def test_the_example_changes_no_default():
    assert load(EXAMPLE.read_bytes()) == Settings()


def test_the_example_gives_a_valid_value_for_every_setting():
    settings = load(re.sub(r"(?m)^#(?=[A-Z])", "", EXAMPLE.read_text(encoding="utf-8")))
    assert set(Settings.model_fields) - settings.model_fields_set == {"discord_token"}


def test_the_manual_lists_every_setting():
    manual = (EXAMPLE.parent / "docs" / "hosting.md").read_text(encoding="utf-8")
    listed = re.findall(r"(?m)^\| `([A-Z_]+)` \|", manual)
    assert sorted(listed) == sorted(name.upper() for name in Settings.model_fields)
