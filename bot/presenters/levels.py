"""A deal's level, a player's, and what a game did to it."""

from __future__ import annotations

from bot.domain.game_view import GameView
from bot.domain.ladder import POINTS_A_LEVEL, LevelChange, level_at, progress_at
from bot.domain.records import Tier
from engine.language import percent, say, say_n
from engine.levels import LEVELS
from engine.messages import Code, Message, later

_BAR = 10


class LevelNote(Code):
    NOW_AT = later(
        "Your last game lowered your draw {draw} level. It is now {level}, at {progress}."
    )
    WHAT_LOWERS = later(
        "A loss, a game dealt over after moves, or a game with help lowers your level a little. "
        "Clean wins raise it."
    )


def name(level: int) -> str:
    return say("Level {level}", level=level)


def of_a_game(game: GameView, level: int) -> str:
    """A deal that is not at its player's own level must not be taken to show that."""
    if game.ladder_points is not None or game.day or game.race_id:
        return name(level)
    return say("Level {level} deal", level=level)


def standing(points: int) -> str:
    """As in `Level 3 ▰▰▰▰▱▱▱▱▱▱ 40%`."""
    progress = progress_at(points)
    filled = int(_BAR * progress + 0.01)
    return f"{name(level_at(points))} {'▰' * filled}{'▱' * (_BAR - filled)} {percent(progress)}"


def banner(game: GameView) -> str:
    """Empty unless the game brought a new level."""
    change = game.level_change
    if not (change and change.is_promotion):
        return ""
    return say("Level {level}!", level=level_at(change.after))


def change_line(change: LevelChange) -> str:
    before, after = level_at(change.before), level_at(change.after)
    if after == LEVELS[-1] > before:
        return say("🎊 **You have reached level {level}, the highest!**", level=after)
    if after > before:
        return say("🎊 **You have reached level {level}!** Its deals take more skill.", level=after)
    now = standing(change.after)
    if change.after == change.before:
        # Translators: {standing} is a level with its progress, such as "Level 3 ▰▰▱▱ 40%".
        return say("{standing} (no change)", standing=now)
    step = (change.after - change.before) / POINTS_A_LEVEL
    return f"{now} ({'▲' if step > 0 else '▼'}\N{NO-BREAK SPACE}{percent(abs(step))})"


def note(game: GameView, change: LevelChange, retries_to_make_up: int) -> str:
    """Why the level did what it did, where a player may not know."""
    if retries_to_make_up:
        return say_n(
            "To go higher, clean wins must first make up for {n} retried win.",
            "To go higher, clean wins must first make up for {n} retried wins.",
            retries_to_make_up,
        )
    if change.is_first_fall:
        return say(LevelNote.WHAT_LOWERS.value)
    is_first_win = change.is_promotion and not change.before
    if is_first_win or (game.won and game.tier is not Tier.CLEAN):
        return say(
            "Only a clean win raises your level: one with no help, and no undo of a move that "
            "showed you a new card."
        )
    return ""


def after_dealing_over(old: GameView) -> list[Message]:
    change = old.level_change
    if not change or change.after == change.before:
        return []
    level, progress = level_at(change.after), percent(progress_at(change.after))
    now = LevelNote.NOW_AT(draw=old.rules.draw, level=level, progress=progress)
    return [now, LevelNote.WHAT_LOWERS()] if change.is_first_fall else [now]
