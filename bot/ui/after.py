"""After a game: review, replay and challenge."""

from __future__ import annotations

import asyncio
from dataclasses import replace

from bot.model import Match
from bot.services import challenges, hindsight
from bot.services.hindsight import LossReview, WinReview
from bot.ui import wording
from bot.ui.board import position_screen
from bot.ui.challenge_card import card_screen
from bot.ui.request import Request
from bot.ui.result import ended_button, result_rows
from bot.ui.screen import Button, Screen, Style, Upload, notice
from bot.ui.turn import Turn
from engine import Scoring
from engine.notation import describe
from engine.review import Finding
from renderer.marks import Marks


async def review(turn: Turn) -> Screen:
    """Always private: it may show a deal that others have yet to play."""
    match = turn.match
    found = await hindsight.review(turn.app, match)
    if isinstance(found, WinReview):
        return notice(_tell_win(match, found), _solver_replay(match))
    point, text = found.point, f"**Review**\n{_tell_loss(found)}"
    if point.board is None:
        return notice(text)
    marks = Marks(hint=found.better, mistake=point.losing_move)
    screen = await asyncio.to_thread(position_screen, turn.player, point.board, marks, text)
    again = ended_button(match, "Try from here", "try", point.index, style=Style.GREEN)
    return replace(screen, rows=[[again, _solver_replay(match)]], fresh=True)


async def replay(turn: Turn, solved: bool | str = False) -> Screen:
    match = turn.match
    film = await hindsight.replay(turn.app, match, turn.player.look, solved=bool(solved))
    name = wording.name(turn.player.name)
    if solved:
        text = f"**How {name}'s deal can be won** · {match.rules}"
    else:
        text = f"**{name}'s game** · {match.rules}\n-# {wording.result_line(match)}"
    ending = "a win" if solved or match.won else f"{match.board.cards_home} of 52 cards home"
    upload = Upload("replay.gif", film, f"A game of Klondike, move by move, ending with {ending}.")
    secret = await hindsight.is_secret(turn.app, match)
    if secret:
        text += "\n-# Only you can see this, as others may be yet to play the deal."
    rows = [] if solved or match.won else [[_solver_replay(match)]]
    return Screen(text, rows, upload, private=secret or match.private, fresh=True)


async def try_from(turn: Turn, moves: str) -> Screen:
    match = await hindsight.try_from(turn.app, turn.match, int(moves))
    return await replace(turn, match=match).show_fresh("Play on from here. This is unranked.")


async def challenge(turn: Turn, invited: int | None = None) -> Screen:
    made = await challenges.create(turn.app, turn.match, turn.request.visitor.guild_id)
    table = await challenges.table(turn.app, made.id)
    match, now = turn.match, turn.app.clock()
    # The result that was pressed shows the deal's number, and perhaps its cards.
    summary = f"**{wording.name(turn.player.name)}** · {match.rules}\n{wording.result_line(match)}"
    covered = Screen(
        f"{summary}\n-# The cards are put away for a challenge.", result_rows(match, now)
    )
    return replace(card_screen(table, now, invited), fresh=True, retire=covered)


async def accept_challenge(request: Request, challenge_id: str) -> Screen:
    player = await request.player()
    match = await challenges.enter(request.app, player, int(challenge_id), request.pressed)
    note = "You have had your one attempt." if match.outcome else "Same deal, one attempt."
    return await Turn(request, player, match).show_fresh(note)


async def challenge_table(request: Request, challenge_id: str) -> Screen:
    return card_screen(await challenges.table(request.app, int(challenge_id)), request.app.clock())


def _solver_replay(match: Match) -> Button:
    return ended_button(match, "Watch the solver win", "replay", "solved")


def _tell_win(match: Match, found: WinReview) -> str:
    moves, recycles = match.game.moves, match.board.pass_number - 1
    lines = [f"**Review** · {match.rules}"]
    if found.par is None:
        lines.append(f"You won in {moves} moves. The solver found no line in time to set a par.")
    else:
        over = moves - found.par
        against = f"{abs(over)} {'over' if over > 0 else 'under'}" if over else "level with"
        lines.append(f"You won in **{moves} moves**, {against} par ({found.par}).")
    theirs = "" if found.par_recycles is None else f", against the solver's {found.par_recycles}"
    lines.append(f"Recycles: {recycles}{theirs}. Undos: {match.game.undos}.")
    if match.rules.scoring is Scoring.VEGAS:
        lines.append(f"52 cards home at $5, less the $52 stake: **{wording.dollars(match.total)}**")
    else:
        sources = found.points | {"Time bonus": match.bonus}
        lines += [f"- {name}: {points:+,}" for name, points in sources.items()]
        lines.append(f"**Total {match.total:,}**")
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
