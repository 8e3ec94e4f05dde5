import logging
import sys

from bot.runtime.logs import Redacting
from bot.runtime.settings import Settings


def test_secrets_are_struck_from_messages_and_tracebacks():
    url = "postgresql://ann:hunter%402@localhost/cards"
    formatter = Redacting(Settings(discord_token="bot.token", database_url=url))
    try:
        raise OSError("POST /interactions/12/first-token/callback as Bot bot.token with hunter@2")
    except OSError:
        said = f"{url} /webhooks/34/second-token?wait=1 {{'token': 'third-token'}}"
        record = logging.LogRecord("discord", logging.ERROR, "", 0, said, (), sys.exc_info())

    text = formatter.format(record)

    assert "/interactions/12/[hidden]/callback" in text
    for secret in ("hunter", "bot.token", "first-token", "second-token", "third-token"):
        assert secret not in text
