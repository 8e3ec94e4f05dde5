from tests.bot.chat.social.conftest import admin, club

__all__ = ["admin", "club"]
