"""After a game: its review, its replay, and another try."""

from __future__ import annotations

from bot.chat import wording
from bot.chat.game.routes import Replay, Review, TryFrom
from bot.chat.game.showing import seated_screen
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, Style, notice
from bot.domain.game_view import GameView
from bot.services import reviews
from bot.services.reviews import LossReview, WinReview
from engine import Scoring
from engine.resolving import move_name
from engine.review import Finding
from renderer.marks import Marks
from renderer.requests import BoardPicture, ReplayFilm
from renderer.words import say, tell


@handles(Review)
async def review_pressed(request: Request, route: Review) -> Screen:
    return await review(request, route.game)


@handles(Replay)
async def replay_pressed(request: Request, route: Replay) -> Screen:
    return await replay(request, route.game, solved=route.solved)


async def review(request: Request, game_id: int | None = None) -> Screen:
    """Always private: it may show a deal that others have yet to play."""
    await request.viewer()
    game, found = await reviews.review(request.app, request.visitor, game_id)
    if isinstance(found, WinReview):
        return notice(_tell_win(game, found), _solver_replay(game))
    text = f"**Review**\n{_tell_loss(found)}"
    if found.position is None or found.index is None:
        return notice(text)
    picture = BoardPicture(found.position, Marks(hint=found.better, mistake=found.losing_move))
    again = Button(say("Try from here"), TryFrom(game.id, found.index), Style.GREEN)
    return Screen(text, [[again, _solver_replay(game)]], picture, fresh=True)


async def replay(request: Request, game_id: int | None = None, *, solved: bool = False) -> Screen:
    """Always private: the game may be, or may yet become, a challenge."""
    await request.viewer()
    game, film = await reviews.replay(request.app, request.visitor, game_id, solved=solved)
    name, rules = wording.name(request.name), wording.rules(game.rules)
    if solved:
        text = say("**How this deal can be won** · {rules}", rules=rules)
    else:
        text = say("**{name}'s game** · {rules}", name=name, rules=rules)
        text += f"\n-# {wording.result_line(game)}"
    rows = [] if solved or game.won else [[_solver_replay(game)]]
    return Screen(text, rows, ReplayFilm(film.positions, film.moves), fresh=True)


@handles(TryFrom)
async def try_from(request: Request, route: TryFrom) -> Screen:
    seated = await reviews.try_from(request.app, request.visitor, route.game, route.moves)
    request.meet(seated.player)
    note = say("Play on from here, for practice. Any other game of yours waits under More.")
    return await seated_screen(request, seated, note)


def _solver_replay(game: GameView) -> Button:
    return Button(say("Watch the solver win"), Replay(game.id, solved=True))


def _tell_win(game: GameView, found: WinReview) -> str:
    moves, recycles = game.moves, game.knowledge.pass_number - 1
    lines = [f"**Review** · {game.rules}"]
    if found.par is None:
        lines.append(f"You won in {moves} moves. The solver found no line in time to set a par.")
    else:
        over = moves - found.par
        against = f"{abs(over)} {'over' if over > 0 else 'under'}" if over else "level with"
        lines.append(f"You won in **{moves} moves**, {against} par ({found.par}).")
    theirs = "" if found.par_recycles is None else f", against the solver's {found.par_recycles}"
    lines.append(f"Recycles: {recycles}{theirs}. Undos: {game.undos}.")
    if game.rules.scoring is Scoring.VEGAS:
        lines.append(f"52 cards home at $5, less the $52 stake: **{wording.dollars(game.total)}**")
    else:
        sources = found.points | {"Time bonus": game.bonus}
        lines += [f"- {name}: {points:+,}" for name, points in sources.items()]
        lines.append(f"**Total {game.total:,}**")
    return "\n".join([*lines, "", "-# Par is the shortest line that the solver found."])


def _tell_loss(found: LossReview) -> str:
    if found.finding is Finding.NEVER_WINNABLE:
        return "This deal could not be won by any play. It was not your fault."
    if found.position is None or found.better is None or found.index is None:
        return "The solver could not decide in time whether this deal can be won."
    better = f"**{tell(move_name(found.position, found.better))}**"
    if found.finding is Finding.STILL_WINNABLE:
        return f"You could still have won from where you stopped, starting with {better}."
    if found.losing_move is None:
        return (
            f"The deal could be won, and still could after {wording.moves(found.index)}, "
            f"with {better}. The solver could not decide in time about the moves after that."
        )
    text = (
        f"The deal could be won. Move {found.index + 1}, "
        f"**{tell(move_name(found.position, found.losing_move))}**, lost it; "
        f"{better} would have kept the win."
    )
    if found.fair_guess:
        text += "\nIt was a fair guess: only cards that you had not seen made it wrong."
    return text
