"""The routes of the daily, the leaderboards and challenges."""

from datetime import date

from bot.chat.routing import Route
from bot.services.leaderboards import Ranking


class PlayDaily(Route, pattern="daily:{day}"):
    day: date | None = None


class Share(Route, pattern="ended:{game}:share"):
    game: int


class ItsLeaderboard(Route, pattern="ended:{game}:leaderboard"):
    game: int


class OpenLeaderboard(Route, pattern="leaderboard:{owner}:{slot}:{ranking}:{day}:{page}:{rules}"):
    owner: int
    slot: str
    """Only keeps apart the ids of buttons that lead to the same page."""
    ranking: Ranking
    day: date | None
    """None for whichever day it is when pressed."""
    page: int
    rules: str
    """The draw and the passes, as in `3-0`."""


class History(Route, pattern="history:{page}"):
    page: int


class MakeChallenge(Route, pattern="ended:{game}:challenge"):
    game: int


class AcceptChallenge(Route, pattern="challenge:{challenge}"):
    challenge: int


class RefreshChallenge(Route, pattern="challenge-table:{challenge}"):
    challenge: int
