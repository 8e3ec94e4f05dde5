"""`/solitaire`: each command reads its options and names its handler."""

from discord import Interaction, User, app_commands
from discord.app_commands import Choice, Range, choices, command, describe

from bot.chat.account import manual, privacy, settings, stats
from bot.chat.account.routes import Topic
from bot.chat.game import postgame, review, starting, table_link
from bot.chat.game.acting import perform
from bot.chat.game.typing_moves import suggest_moves, type_moves
from bot.chat.social import challenges, daily, leaderboard, reminder
from bot.chat.social.dates import suggest_dates
from bot.chat.together import channel_deals, racing
from bot.chat.transport.dispatcher import Dispatcher
from bot.domain import actions
from bot.domain.records import Options
from bot.domain.standings import Ranking
from engine import Rules, Scoring
from engine.deals import LAST_DEAL
from engine.levels import LEVELS
from engine.moves import DRAW
from engine.rules import Difficulty

_DRAWS = [Choice(name="Draw 1", value=1), Choice(name="Draw 3", value=3)]
_PASSES = [Choice(name=name, value=n) for name, n in (("Unlimited", 0), ("3", 3), ("1", 1))]
_BOARDS = {
    Ranking.DAY: "Daily: one day",
    Ranking.WEEK: "Daily: week",
    Ranking.LEVEL: "Level",
    **leaderboard.IN_THE_MENU,
}


class Solitaire(app_commands.Group):
    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(
            name="solitaire",
            description="Play Klondike solitaire",
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.dispatcher = dispatcher

    @command(description="Bring your game here, or deal one")
    async def play(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, starting.current_or_new)

    @command(description="Deal a new game, with the rules you choose")
    @describe(
        draw="Cards turned at a time (default 1)",
        scoring="Points, or Vegas dollars with a running bankroll (default Standard)",
        passes="Trips through the stock. The casino game is Vegas with 1 at draw 1, or 3 at draw 3",
        winnable="Only a deal that the solver has won (default True)",
        difficulty="How hard a winnable deal to choose",
        level="Practise at this level, from 1 to 10. It does not change your own",
        deal="Play the deal with this number. It sets no records",
        private="Show the game only to you",
    )
    @choices(draw=_DRAWS, passes=_PASSES)
    @choices(
        scoring=[Choice(name=each.title(), value=each.value) for each in Scoring],
        difficulty=[Choice(name=each.title(), value=each.value) for each in Difficulty],
    )
    async def new(
        self,
        interaction: Interaction,
        draw: int = 1,
        scoring: str = "standard",
        passes: int = 0,
        winnable: bool = True,
        difficulty: str | None = None,
        deal: Range[int, 1, LAST_DEAL] | None = None,
        private: bool = False,
        level: Range[int, LEVELS[0], LEVELS[-1]] | None = None,
    ) -> None:
        rules = Rules(draw, passes, Scoring(scoring))
        options = Options(rules, winnable, Difficulty(difficulty) if difficulty else None, private)
        await self.dispatcher.answer(interaction, starting.new, options, deal, level=level)

    @command(description="Play one board with everyone in this channel")
    @describe(draw="Cards turned at a time in a new deal (default: as last time)")
    @choices(draw=_DRAWS)
    async def together(self, interaction: Interaction, draw: int | None = None) -> None:
        await self.dispatcher.answer(interaction, channel_deals.command, draw)

    @command(description="Race others, or the coach, on the same deal")
    @describe(
        draw="Cards turned at a time (default 1)", level="How hard a deal, from 1 to 10 (default 1)"
    )
    @choices(draw=_DRAWS)
    async def race(
        self,
        interaction: Interaction,
        draw: int | None = None,
        level: Range[int, LEVELS[0], LEVELS[-1]] | None = None,
    ) -> None:
        await self.dispatcher.answer(interaction, racing.command, draw, level)

    @command(description="Drag the cards of your game on a table in your browser")
    async def table(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, table_link.show)

    @command(description="Type a move, or several")
    @describe(moves="Such as 7h 8s, w 3, as home, d. Commas separate moves")
    async def move(self, interaction: Interaction, moves: str) -> None:
        await self.dispatcher.answer(interaction, type_moves, moves)

    @command(description="Draw from the stock, or recycle the waste")
    async def draw(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, perform, actions.Play((DRAW,)))

    @command(description="Take back your last move")
    async def undo(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, perform, actions.Undo())

    @command(description="Make the move that you took back")
    async def redo(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, perform, actions.Redo())

    @command(description="Show the best move, and why")
    async def hint(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, perform, actions.Hint())

    @command(description="Finish the game, once every column is face up")
    async def autocomplete(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, perform, actions.Complete())

    @command(description="Go back to the start of this deal")
    async def restart(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, perform, actions.Restart())

    @command(description="Give up this game")
    async def resign(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, perform, actions.Resign())

    @command(description="Play today's deal, the same for everyone")
    @describe(date="A past day, to practise unranked: yesterday, 25 Dec or 2026-12-25")
    async def daily(self, interaction: Interaction, date: str | None = None) -> None:
        await self.dispatcher.answer(interaction, daily.command, date)

    @command(description="Be reminded of the daily by DM, at an hour of your choice")
    async def reminder(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, reminder.show)

    @command(description="See who leads in this server")
    @describe(
        board="Which leaderboard (default: today's daily)",
        date="For the day, week and month leaderboards: yesterday, 25 Dec or 2026-12-25",
        draw="For level, best time, best score and bankroll (default 1)",
        passes="For best time, best score and bankroll (default unlimited)",
    )
    @choices(board=[Choice(name=name, value=ranking.value) for ranking, name in _BOARDS.items()])
    @choices(draw=_DRAWS, passes=_PASSES)
    async def leaderboard(
        self,
        interaction: Interaction,
        board: str | None = None,
        date: str | None = None,
        draw: int | None = None,
        passes: int | None = None,
    ) -> None:
        ranking = Ranking(board) if board else None
        await self.dispatcher.answer(interaction, leaderboard.command, ranking, date, draw, passes)

    @command(description="Level, accuracy, wins, streaks and achievements")
    @describe(player="Whose stats (default: yours)")
    async def stats(self, interaction: Interaction, player: User | None = None) -> None:
        await self.dispatcher.answer(interaction, stats.show, player.id if player else None)

    @command(description="See where your last game was won or lost")
    async def review(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, review.show)

    @command(description="Watch your last game as an animation")
    @describe(solver="Show the solver's win of that deal instead")
    async def replay(self, interaction: Interaction, solver: bool = False) -> None:
        await self.dispatcher.answer(interaction, postgame.replay, solved=solver)

    @command(description="Invite others to play the deal of your last game")
    @describe(player="Someone to ping. Anyone can still play")
    async def challenge(self, interaction: Interaction, player: User | None = None) -> None:
        await self.dispatcher.answer(
            interaction, challenges.make, None, player.id if player else None
        )

    @command(description="Themes, controls, autoplay and the text board")
    async def settings(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, settings.show)

    @command(description="How to play: rules, scoring, typed moves and strategy")
    @describe(topic="The page to open")
    @choices(topic=[Choice(name=topic.title(), value=topic.value) for topic in Topic])
    async def help(self, interaction: Interaction, topic: str = "playing") -> None:
        await self.dispatcher.answer(interaction, manual.show, Topic(topic))

    @command(description="See, export, hide or delete your data")
    async def privacy(self, interaction: Interaction) -> None:
        await self.dispatcher.answer(interaction, privacy.show)

    @move.autocomplete("moves")
    async def _moves(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        return await self.dispatcher.suggest(interaction, suggest_moves, text)

    @daily.autocomplete("date")
    @leaderboard.autocomplete("date")
    async def _dates(self, interaction: Interaction, text: str) -> list[Choice[str]]:
        return await self.dispatcher.suggest(interaction, suggest_dates, text)
