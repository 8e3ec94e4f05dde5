"""The routes of races, and of dealing a channel's game. Its board has the usual routes."""

from bot.chat.routing import Route


class PlayTogether(Route, pattern="together"):
    pass


class NextTogether(Route, pattern="together:next"):
    """As `PlayTogether`, but only the first of many who press it posts a board."""


class JoinRace(Route, pattern="race:{race}:join"):
    race: int


class StartRace(Route, pattern="race:{race}:start:{with_coach}"):
    race: int
    with_coach: bool = False


class LeaveRace(Route, pattern="race:{race}:leave"):
    race: int


class ShowRaceBoard(Route, pattern="race:{race}:board"):
    race: int


class RaceInBrowser(Route, pattern="race:table"):
    pass


class RaceAgain(Route, pattern="rematch:{draw}:{level}"):
    draw: int
    level: int
