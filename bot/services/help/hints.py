"""Choosing a hint: the coach's best option, or a win that the solver knows, or a rule of thumb.

Following hints never circles. A tap makes *progress* if it shows a new card, turns one up, takes
one from the waste or sends one home for the first time, which can happen only so often. After a few
taps without progress, the coach is followed only where it makes some. Until then the hints follow a
stored win, which gets shorter with each tap, or else the rules of thumb, which take a shortest way
to progress. All that this needs is in the stored game, so a restart changes nothing.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from bot.domain.actions import NextPlayable, Play, Pointer
from bot.domain.game_record import GameRecord
from bot.domain.records import Player
from bot.runtime.searching import Searcher
from engine import IllegalMove
from engine.game import MAX_ACTIONS, Game
from engine.knowledge import shown_by
from engine.messages import Code, Message, later, later_n
from engine.moves import DRAW, HOME, Move
from engine.play import plans, taps
from engine.play.advice import Advice, Option
from engine.play.goals import Goal
from engine.play.narration import tap_name
from engine.play.offers import LONGEST_CHAIN
from engine.play.plans import Plan
from engine.play.rules_of_thumb import rule_of_thumb

MOST_OPTIONS = 3
_MOST_IDLE_TAPS = 4
_COACH_SECONDS = 0.25
_SECONDS_AN_OPTION = 0.1
"""For the solver to find a win after one of the coach's options."""
_SHORTEN_SECONDS = 0.04

Press = Play | NextPlayable


class HintNote(Code):
    HINT = later("Hint: {button}.")
    NEXT_PLAYABLE = later("Next playable")
    FINISH = later("Hint: Auto-complete. It wins from here.")
    WINS = later("It leads to a win.")
    LOOKED = later("I looked at every card to find it, and it leads to a win.")
    # Translators: {choice} is a move, such as "7♥ → 8♠" or "Draw".
    LOOKED_AND_CHOICE_LOSES = later(
        "I looked at the hidden cards, and it leads to a win. "
        "On the cards showing, “{choice}” would be right, but in this deal that loses."
    )
    LOOKED_AND_CHOICE_IN_DOUBT = later(
        "I looked at the hidden cards, and it leads to a win. "
        "On the cards showing, “{choice}” would be right, but I found no win after that."
    )
    NOT_PROVED = later("I could not tell in time whether it leads to a win.")
    NO_COACH = later("The coach is not free just now, so there are no odds.")
    THUMB_FOR_NO_COACH = later(
        "The coach is not free just now, so this is only a rule of thumb, and it may not win."
    )
    THUMB = later("The coach has nothing to suggest here, so this is only a rule of thumb.")
    NO_MOVE = later("I can find no move that gets further.")
    NO_MORE_DOLLARS = later("I can find no move that is likely to bank more. Stop here.")
    LOST = later("This position cannot be won. Rewind goes back to the last one that could.")
    LOST_PERHAPS_FROM_THE_DEAL = later(
        "This position cannot be won. Rewind looks for an earlier one that could."
    )
    DEAL_LOST = later("This deal cannot be won.")
    ONLY_DOLLARS_LEFT = later(
        "I looked at the hidden cards: there is no win from here, so this plays for the dollars."
    )
    KINDER = later(
        "This deal was picked to be kinder than most, so expect better than these figures."
    )
    CAPPED = later_n(
        "A game is capped at {cap} actions, and I can find no win in the {n} that is left. "
        "Undo, restart or deal a new game.",
        "A game is capped at {cap} actions, and I can find no win in the {n} that are left. "
        "Undo, restart or deal a new game.",
    )


@dataclass(frozen=True, slots=True)
class Answer:
    notes: tuple[Message, ...]
    pointer: Pointer | None = None
    plan: Plan = ()
    """A win from the present position, to be stored with the game."""
    helps: bool = True
    """False if it gives neither advice nor a verdict."""


FINISH = Answer((HintNote.FINISH(),), Pointer(finish=True), helps=False)
"""It says no more than the Auto-complete button that is showing."""


def coached(solver: Searcher, player: Player, record: GameRecord, deadline: float) -> Answer:
    """The usual hint. It blocks until `deadline` at the latest, on the solver's clock."""
    game = record.game
    seconds = min(_COACH_SECONDS, max(deadline - solver.now(), 0) / 2)
    # With others waiting, rougher odds are better than a longer queue.
    advice = solver.advise(game.knowledge(), record.goal, seconds, effort=1 / solver.crowd)
    if player.hints_look:
        return _Looking(solver, player, record, advice, deadline).hint()
    return _on_the_cards_seen(record, advice)


def without_the_coach(player: Player, record: GameRecord) -> Answer:
    """The hint when the solver is starting or its pool is full. It takes no time."""
    game = record.game
    if player.hints_look and record.fits(record.plan):
        press = Play(plans.first_tap(game.knowledge(), record.plan))
        return _marking(record, press, (HintNote.LOOKED(), HintNote.NO_COACH()), plan=record.plan)
    return _by_rule_of_thumb(record, HintNote.THUMB_FOR_NO_COACH())


def lost(solver: Searcher, record: GameRecord, deadline: float) -> Answer:
    """For a position that is proved lost: Rewind is offered unless the deal was lost too."""
    verdict = "winnable" if record.game.log else "unwinnable"
    if record.game.log and not record.proved:
        verdict = solver.solve(record.start, max(deadline - solver.now(), 0)).verdict
    if verdict == "unwinnable":
        return Answer((HintNote.DEAL_LOST(),), Pointer(lost=True))
    note = HintNote.LOST() if verdict == "winnable" else HintNote.LOST_PERHAPS_FROM_THE_DEAL()
    return Answer((note,), Pointer(lost=True, rewind=True))


def capped(game: Game, *, looked: bool) -> Answer:
    """Said after a search, it tells that the position is not lost, which is a verdict."""
    return Answer((HintNote.CAPPED(cap=MAX_ACTIONS, n=MAX_ACTIONS - game.moves),), helps=looked)


def _on_the_cards_seen(record: GameRecord, advice: Advice, *notes: Message) -> Answer:
    for option, press in _presses(record.game, advice):
        if option is advice.options[0]:
            return _marking(record, press, notes, advice)
    if record.goal is Goal.DOLLARS and not advice.options:
        return Answer((HintNote.NO_MORE_DOLLARS(),), helps=False)
    return _by_rule_of_thumb(record, HintNote.THUMB())


def _by_rule_of_thumb(record: GameRecord, why: Message) -> Answer:
    moves = rule_of_thumb(record.game.knowledge(), record.game.brought_down())
    # The rules of thumb play for the win, and would give back banked cards for any chance of one.
    brings_down = any(move.card in record.board.home_tops for move in moves)
    if moves and not (brings_down and record.goal is Goal.DOLLARS):
        return _marking(record, Play(moves), (why,))
    return Answer((HintNote.NO_MOVE(),), helps=False)


def _marking(
    record: GameRecord,
    press: Press,
    notes: tuple[Message, ...],
    advice: Advice | None = None,
    plan: Plan = (),
) -> Answer:
    moves = press.moves if isinstance(press, Play) else (DRAW,)
    name = tap_name(record.game.knowledge().imagined(), moves, ranked=record.kind.ranked)
    options = advice.options[:MOST_OPTIONS] if advice else ()
    pointer = Pointer(moves, press=press, options=options)
    is_first_hint = not record.helped and HintNote.ONLY_DOLLARS_LEFT() not in notes
    if options and record.is_kinder_than_most and is_first_hint:
        notes = (*notes, HintNote.KINDER())
    button = name if isinstance(press, Play) else HintNote.NEXT_PLAYABLE()
    return Answer((HintNote.HINT(button=button), *notes), pointer, plan)


def _presses(game: Game, advice: Advice) -> Iterator[tuple[Option, Press]]:
    """The buttons that would follow each option, from the one that does most to the least.

    They depend on no unseen card. Those that could lead round in a circle are left out.
    """
    knowledge = game.knowledge()
    may_idle = game.idle_taps() < _MOST_IDLE_TAPS
    for rank, option in enumerate(advice.options[:MOST_OPTIONS]):
        lines = [option.moves] if rank else [advice.line, option.moves]
        for moves in dict.fromkeys(plans.first_tap(knowledge, line) for line in lines):
            progress = plans.makes_progress(knowledge, moves)
            progress = progress or any(_banks_a_new_card(game, move) for move in moves)
            if moves == (DRAW,) and progress and knowledge.stock:
                yield option, NextPlayable()
            if progress or may_idle:
                if moves[-1] != DRAW:
                    yield option, Play(moves, assisted=True)
                yield option, Play(moves)


def _banks_a_new_card(game: Game, move: Move) -> bool:
    return move.card is not None and move.to == HOME and not game.has_been_home(move.card)


@dataclass(slots=True)
class _Looking:
    """A hint that may use the unseen cards, to keep the player on a win."""

    solver: Searcher
    player: Player
    record: GameRecord
    advice: Advice
    deadline: float

    def hint(self) -> Answer:
        game, options, plan = self.record.game, self.advice.options, self.record.plan
        why = HintNote.LOOKED()
        tried = set()
        for option, press in _presses(game, self.advice):
            after = self._pressed(press)
            if after is None or after.board in tried:
                continue
            tried.add(after.board)
            win, proved_lost = self._win_after(after, plan)
            if win and option is options[0]:
                return _marking(self.record, press, (HintNote.WINS(),), self.advice, win)
            if win:
                press, win = self._carried_on(press, win)
                return _marking(self.record, press, (why,), self.advice, win)
            if option is options[0]:
                why = self._instead_of(option, proved_lost)
            if not plan:
                plan, proved_lost = self._short_win(())
                if not plan:
                    return self._with_no_win(proved_lost)

        # A short line begins with purposeful moves, where the first line found often does not.
        plan, proved_lost = self._short_win(plan)
        if not plan:
            return self._with_no_win(proved_lost)
        if not self.record.fits(plan):
            return capped(game, looked=True)
        press = Play(plans.first_tap(game.knowledge(), plan))
        if options and plan[: len(options[0].moves)] == options[0].moves:
            why = HintNote.LOOKED()
        return _marking(self.record, press, (why,), self.advice, plan)

    def _pressed(self, press: Press) -> Game | None:
        """The game after `press`, as this player's settings have it. None past the cap."""
        game, player = self.record.game, self.player
        moves = press.moves if isinstance(press, Play) else taps.next_playable(game)
        turning = player.auto_turn and (isinstance(press, NextPlayable) or press.assisted)
        try:
            return taps.play_tap(game, moves, autoplay=player.autoplay, auto_turn=turning)
        except IllegalMove:
            return None

    def _win_after(self, after: Game, plan: Plan) -> tuple[Plan, bool]:
        """A win that starts with the last tap of `after`; whether that tap is proved to lose."""
        tap, board = after.last_tap, after.board
        rest, verdict = plans.after_tap(plan, tap, board), "winnable"
        if not rest and not board.won:
            solution = self.solver.solve(board, min(_SECONDS_AN_OPTION, self._seconds_left()))
            rest, verdict = plans.with_late_draws(board, solution.moves), solution.verdict
        wins = (rest or board.won) and self.record.fits(tap + rest)
        return tap + rest if wins else (), verdict == "unwinnable"

    def _carried_on(self, press: Press, win: Plan) -> tuple[Press, Plan]:
        """`press`, continued along a short win up to the next unseen card, and that win."""
        knowledge = self.record.game.knowledge()
        if isinstance(press, NextPlayable) or press.moves[-1] == DRAW:
            return press, win
        board, left = self.record.board.play_all(press.moves), self._seconds_left()
        if shown_by(board) & ~knowledge.seen:
            return press, win
        found = self.solver.solve(board, min(_SECONDS_AN_OPTION, left), min(_SHORTEN_SECONDS, left))
        rest = plans.with_late_draws(board, found.moves)
        if not rest or not self.record.fits(short := press.moves + rest):
            return press, win
        return Play(plans.first_tap(knowledge, short)), short

    def _short_win(self, plan: Plan) -> tuple[Plan, bool]:
        """A win no longer than `plan`, and whether there is proved to be none."""
        board, left = self.record.board, self._seconds_left()
        seconds = min(_SECONDS_AN_OPTION, left) if plan else left
        solution = self.solver.solve(board, seconds, min(_SHORTEN_SECONDS, left))
        found = filter(None, (plan, plans.with_late_draws(board, solution.moves)))
        return min(found, key=len, default=()), solution.verdict == "unwinnable"

    def _with_no_win(self, proved_lost: bool) -> Answer:
        if not proved_lost:
            return _on_the_cards_seen(self.record, self.advice, HintNote.NOT_PROVED())
        if self.record.goal is Goal.DOLLARS:
            answer = _on_the_cards_seen(self.record, self.advice, HintNote.ONLY_DOLLARS_LEFT())
            if answer.pointer:
                return answer
        return lost(self.solver, self.record, self.deadline)

    def _instead_of(self, option: Option, proved_lost: bool) -> Message:
        code = (
            HintNote.LOOKED_AND_CHOICE_LOSES if proved_lost else HintNote.LOOKED_AND_CHOICE_IN_DOUBT
        )
        board, ranked = self.record.game.knowledge().imagined(), self.record.kind.ranked
        return code(choice=tap_name(board, option.moves, LONGEST_CHAIN, ranked=ranked))

    def _seconds_left(self) -> float:
        # Even a hint that has waited out its time gets the first look that settles most positions.
        return max(self.deadline - self.solver.now(), 0.01)
