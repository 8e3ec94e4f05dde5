"""What sort of game it is, and how it stands."""

from __future__ import annotations

from bot.domain.game_view import GameView
from bot.domain.records import Kind, Tier
from bot.presenters import labels, levels
from engine import Rules
from engine.language import day_and_month, say, say_n, tell
from engine.language.figures import clock, difficulty, score
from engine.messages import later
from engine.rules import rules_name

_TIERS = {
    # Translators: Of a game won without help, and without taking back a move that showed a card.
    Tier.CLEAN: later("Clean"),
    # Translators: The player took back a move after it had shown them a new card.
    Tier.RETRIED: later("Retried"),
    Tier.HELPED: later("Helped"),
}
_STATUS = later("Score {score} · Moves {moves} · {time}")
_RANKED_STATUS = later("Moves {moves} · Score {score} · {time}")


def about(game: GameView, *, with_number: bool = True, short_date: bool = False) -> list[str]:
    """The most important first, as a narrow screen may have no room for the last."""
    found, tier_counts = [], game.kind.ranked or game.ladder_points is not None
    if game.day:
        found.append(say("Daily {day}", day=day_and_month(game.day) if short_date else game.day))
    if game.kind is Kind.CHALLENGE:
        found.append(say("Challenge"))
    if game.kind is Kind.PRACTICE:
        found.append(say("Practice"))
    if game.kind is Kind.TOGETHER:
        found.append(say(labels.TOGETHER))
    if game.kind is Kind.RACE:
        found.append(say(labels.RACE))
    if game.tier is Tier.HELPED or (game.tier is Tier.RETRIED and tier_counts):
        found.append(tier(game.tier))
    if game.par:
        found.append(par(game.par))
    if game.level:
        found.append(levels.of_a_game(game, game.level))
    found.append(rules(game.rules))
    if game.proved and not game.level:  # Every level is winnable.
        found.append(say("Winnable"))
    if game.difficulty and not game.level:
        found.append(difficulty(game.difficulty))
    if game.rules.passes > 1:
        present, passes = game.knowledge.pass_number, game.rules.passes
        # Translators: Which trip through the stock this is, of those that the rules allow.
        found.append(say("Pass {number} of {passes}", number=present, passes=passes))
    if game.number and with_number:
        found.append(deal_number(game.number))
    return found


def status(game: GameView) -> str:
    """It leads with what the game is played for."""
    template = _RANKED_STATUS if game.kind.ranked else _STATUS
    return say(
        template,
        score=score(game.score, game.rules.scoring),
        moves=game.moves,
        time=clock(game.seconds),
    )


def result_line(game: GameView, *, with_par: bool = True) -> str:
    """How a game went, without a word about its cards."""
    home = game.knowledge.cards_home
    if game.outcome is None:
        return say("{home} of 52 home so far", home=home)
    if not game.won:
        return cards_home(home)
    return win_line(game.tier, game.moves, game.par if with_par else None, game.seconds)


def win_line(level: Tier, move_count: int, par_moves: int | None, seconds: float) -> str:
    """All that a win is ranked by, in that order."""
    against = [against_par(move_count - par_moves)] if par_moves else []
    return " · ".join([tier(level), moves(move_count), *against, clock(seconds)])


def rules(played_under: Rules) -> str:
    return tell(rules_name(played_under))


def tier(level: Tier) -> str:
    return say(_TIERS[level])


def moves(count: int) -> str:
    return say_n("{n} move", "{n} moves", count)


def cards_home(count: int) -> str:
    return say("{home} of 52 home", home=count)


def par(par_moves: int) -> str:
    return say("Par {moves}", moves=par_moves)


def against_par(over: int) -> str:
    if not over:
        return say("level with par")
    # Translators: As in golf: this many moves more, or fewer, than par.
    return say("{n} over par", n=over) if over > 0 else say("{n} under par", n=-over)


def deal_number(number: int) -> str:
    """Without separators, as it must be typed."""
    return say("Deal {number}", number=str(number))
