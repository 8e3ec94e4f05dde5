"""The routes of the daily, the leaderboards, challenges, reminders and a server's settings."""

from datetime import date
from enum import StrEnum

from bot.chat.routing import Route
from bot.domain.server import PublicGames
from bot.domain.standings import Ranking
from bot.services.social.sharing import Whose


class PlayDaily(Route, pattern="daily:{day}"):
    day: date | None = None


class Share(Route, pattern="ended:{game}:share"):
    game: int


class Compare(Route, pattern="compare:{day}"):
    day: date


class Watch(Route, pattern="watch:{day}:{whose}"):
    day: date
    whose: Whose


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


class PickLeaderboard(Route, pattern="leaderboards:{owner}:{day}:{rules}:{ranking}"):
    """As `OpenLeaderboard`, from the menu of those that have no button."""

    owner: int
    day: date | None
    rules: str
    ranking: Ranking


class LeaderboardOfDay(Route, pattern="leaderboard-of:{ranking}:{day}"):
    """Offered when the date given to the command is refused."""

    ranking: Ranking
    day: date


class History(Route, pattern="history:{page}"):
    page: int


class MakeChallenge(Route, pattern="ended:{game}:challenge"):
    game: int


class ChallengeInstead(Route, pattern="challenge-with:{game}:{invited}"):
    """Offered when the game that a command would have used cannot be a challenge."""

    game: int
    invited: int | None = None


class AcceptChallenge(Route, pattern="challenge:{challenge}"):
    challenge: int


class ChallengeWhileHidden(Route, pattern="challenge-hidden:{game}:{invited}:{show_me}"):
    """A hidden player's answer, once they have been told what hiding does."""

    game: int | None
    invited: int | None
    show_me: bool


class AcceptWhileHidden(Route, pattern="accept-hidden:{challenge}:{show_me}"):
    challenge: int
    show_me: bool


class RefreshChallenge(Route, pattern="challenge-table:{challenge}"):
    challenge: int


class Rematch(Route, pattern="challenge-again:{challenge}"):
    challenge: int


class OpenReminder(Route, pattern="reminder"):
    pass


class SetReminderHour(Route, pattern="reminder-hour:{hour}"):
    hour: int


class AskReminderZone(Route, pattern="reminder-ask-zone"):
    pass


class SetReminderZone(Route, pattern="reminder-zone:{typed}"):
    typed: str = ""


class ZoneSetting(StrEnum):
    REMINDER = "reminder"
    POST = "post"


class AskLocalTime(Route, pattern="zone-time:{setting}"):
    setting: ZoneSetting


class ListZones(Route, pattern="zone-list:{setting}:{menu}:{offset}"):
    setting: ZoneSetting
    menu: int
    """Only keeps apart the ids of the menus of times."""
    offset: int
    """Minutes ahead of UTC."""


class StopReminder(Route, pattern="reminder-stop:{in_dm}"):
    in_dm: bool = False
    """Whether the button is on a reminder itself, and not on its settings."""


class AdminTab(StrEnum):
    POST = "post"
    GAMES = "games"
    CHAMPION = "champion"
    LANGUAGE = "language"


class OpenAdmin(Route, pattern="admin:{tab}"):
    tab: AdminTab


class SetPostHour(Route, pattern="admin-hour:{hour}"):
    hour: int


class AskPostZone(Route, pattern="admin-ask-zone"):
    pass


class SetPostZone(Route, pattern="admin-zone:{typed}"):
    typed: str = ""


class SetPublicGames(Route, pattern="admin-public:{where}"):
    where: PublicGames


class SetServerLanguage(Route, pattern="admin-language:{language}"):
    language: str
    """A tag that `bot.locales` knows. Anything else follows Discord's setting."""


class Picked(Route):
    picked: str = ""
    """The ids that a picker sent, with commas between them. A button for "none" sends 0."""

    @property
    def ids(self) -> tuple[int, ...]:
        return tuple(int(each) for each in self.picked.split(",") if each not in ("", "0"))


class SetPostChannel(Picked, pattern="admin-channel:{picked}"):
    pass


class SetPublicChannels(Picked, pattern="admin-public-in:{picked}"):
    pass


class SetChampionRole(Picked, pattern="admin-role:{picked}"):
    pass
