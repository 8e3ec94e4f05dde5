"""After a game: review, replay and challenge."""

from __future__ import annotations

import asyncio
from dataclasses import replace

from bot.chat import wording
from bot.chat.game.board import position_screen
from bot.chat.game.result import ended_button, result_rows
from bot.chat.game.turn import Turn
from bot.chat.request import Request
from bot.chat.screen import Button, Screen, Style, Upload, notice
from bot.chat.social.challenge_card import card_screen
from bot.domain.records import GameRecord
from bot.services import challenges, reviews
from bot.services.reviews import LossReview, WinReview
from engine import Scoring
from engine.notation import describe
from engine.review import Finding
from renderer.marks import Marks


async def review(turn: Turn) -> Screen:
    """Always private: it may show a deal that others have yet to play."""
    record = turn.record
    found = await reviews.review(turn.app, record)
    if isinstance(found, WinReview):
        return notice(_tell_win(record, found), _solver_replay(record))
    point, text = found.point, f"**Review**\n{_tell_loss(found)}"
    if point.board is None:
        return notice(text)
    marks = Marks(hint=found.better, mistake=point.losing_move)
    screen = await asyncio.to_thread(position_screen, turn.player, point.board, marks, text)
    again = ended_button(record, "Try from here", "try", point.index, style=Style.GREEN)
    return replace(screen, rows=[[again, _solver_replay(record)]], fresh=True)


async def replay(turn: Turn, solved: bool | str = False) -> Screen:
    record = turn.record
    film = await reviews.replay(turn.app, record, turn.player.look, solved=bool(solved))
    name = wording.name(turn.player.name)
    if solved:
        text = f"**How {name}'s deal can be won** · {record.rules}"
    else:
        text = f"**{name}'s game** · {record.rules}\n-# {wording.result_line(record)}"
    ending = "a win" if solved or record.won else f"{record.board.cards_home} of 52 cards home"
    upload = Upload("replay.gif", film, f"A game of Klondike, move by move, ending with {ending}.")
    secret = await reviews.is_secret(turn.app, record)
    if secret:
        text += "\n-# Only you can see this, as others may be yet to play the deal."
    rows = [] if solved or record.won else [[_solver_replay(record)]]
    return Screen(text, rows, upload, private=secret or record.private, fresh=True)


async def try_from(turn: Turn, moves: str) -> Screen:
    record = await reviews.try_from(turn.app, turn.record, int(moves))
    return await replace(turn, record=record).show_fresh("Play on from here. This is unranked.")


async def challenge(turn: Turn, invited: int | None = None) -> Screen:
    made = await challenges.create(turn.app, turn.record, turn.request.visitor.guild_id)
    table = await challenges.table(turn.app, made.id)
    record, now = turn.record, turn.app.clock()
    # The result that was pressed shows the deal's number, and perhaps its cards.
    summary = (
        f"**{wording.name(turn.player.name)}** · {record.rules}\n{wording.result_line(record)}"
    )
    covered = Screen(
        f"{summary}\n-# The cards are put away for a challenge.", result_rows(record, now)
    )
    return replace(card_screen(table, now, invited), fresh=True, retire=covered)


async def accept_challenge(request: Request, challenge_id: str) -> Screen:
    player = await request.player()
    record = await challenges.enter(request.app, player, int(challenge_id), request.pressed)
    note = "You have had your one attempt." if record.outcome else "Same deal, one attempt."
    return await Turn(request, player, record).show_fresh(note)


async def challenge_table(request: Request, challenge_id: str) -> Screen:
    return card_screen(await challenges.table(request.app, int(challenge_id)), request.app.clock())


def _solver_replay(record: GameRecord) -> Button:
    return ended_button(record, "Watch the solver win", "replay", "solved")


def _tell_win(record: GameRecord, found: WinReview) -> str:
    moves, recycles = record.game.moves, record.board.pass_number - 1
    lines = [f"**Review** · {record.rules}"]
    if found.par is None:
        lines.append(f"You won in {moves} moves. The solver found no line in time to set a par.")
    else:
        over = moves - found.par
        against = f"{abs(over)} {'over' if over > 0 else 'under'}" if over else "level with"
        lines.append(f"You won in **{moves} moves**, {against} par ({found.par}).")
    theirs = "" if found.par_recycles is None else f", against the solver's {found.par_recycles}"
    lines.append(f"Recycles: {recycles}{theirs}. Undos: {record.game.undos}.")
    if record.rules.scoring is Scoring.VEGAS:
        lines.append(
            f"52 cards home at $5, less the $52 stake: **{wording.dollars(record.total)}**"
        )
    else:
        sources = found.points | {"Time bonus": record.bonus}
        lines += [f"- {name}: {points:+,}" for name, points in sources.items()]
        lines.append(f"**Total {record.total:,}**")
    return "\n".join([*lines, "", "-# Par is the shortest line that the solver found."])


def _tell_loss(found: LossReview) -> str:
    point = found.point
    if point.finding is Finding.NEVER_WINNABLE:
        return "This deal could not be won by any play. It was not your fault."
    if point.board is None or found.better is None or point.index is None:
        return "The solver could not decide in time whether this deal can be won."
    better = f"**{describe(point.board, found.better)}**"
    if point.finding is Finding.STILL_WINNABLE:
        return f"You could still have won from where you stopped, starting with {better}."
    if point.losing_move is None:
        return (
            f"The deal could be won, and still could after {wording.count(point.index, 'move')}, "
            f"with {better}. The solver could not decide in time about the moves after that."
        )
    text = (
        f"The deal could be won. Move {point.index + 1}, "
        f"**{describe(point.board, point.losing_move)}**, lost it; "
        f"{better} would have kept the win."
    )
    if found.fair_guess:
        text += "\nIt was a fair guess: only cards that you had not seen made it wrong."
    return text
