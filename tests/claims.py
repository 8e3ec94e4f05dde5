"""Checks what a reason says against the cards, as a sceptical player would.

It reads the English, knows the rules from `referee.py`, and shares no code with the engine. Each
sentence has a function here that tests every claim in it, the implied ones too. A sentence that has
none is false.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from copy import copy

from tests.referee import CARDS, SUITS, Table, is_red, rank

HOME, EMPTY = "home", "an empty column"
_SUIT_OF = dict(zip("♣♦♥♠", SUITS, strict=True))
_CARD = r"(?:10|[2-9AJQK])[♣♦♥♠]"


class FalseClaim(Exception):
    pass


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise FalseClaim(otherwise)


def played(table: Table, *moves: str) -> Table:
    table = copy(table)
    table.down, table.up = [[*pile] for pile in table.down], [[*pile] for pile in table.up]
    table.stock, table.waste, table.home = [*table.stock], [*table.waste], {**table.home}
    for move in moves:
        table.play(move)
    return table


def drawing(table: Table) -> Iterator[Table]:
    """`table`, and each that drawing alone leads to, to the end of the next pass."""
    last = table.current_pass + 1
    while table.current_pass <= last:
        yield table
        if "D" not in table.legal_moves():
            return
        table = played(table, "D")


def on_top(table: Table, card: str) -> Table | None:
    """The first table that drawing leads to with `card` on top of the waste."""
    if card not in table.waste + table.stock:
        return None
    return next((each for each in drawing(table) if each.waste[-1:] == [card]), None)


def covered_by(table: Table, card: str) -> int:
    """How many face-down cards `card` lies directly on."""
    return sum(len(down) for down, up in zip(table.down, table.up, strict=True) if up[:1] == [card])


def fits(card: str, parent: str) -> bool:
    return rank(parent) == rank(card) + 1 and is_red(parent) != is_red(card)


def wants_a_place(table: Table, card: str) -> bool:
    """Whether it is in the stock or the waste, or lies on face-down cards."""
    return card in table.stock + table.waste or covered_by(table, card) > 0


def can_play_in_turn(table: Table, moves: Sequence[str]) -> bool:
    for move in moves:
        table = on_top(table, move[:2]) or table
        if move not in table.legal_moves():
            return False
        table = played(table, move)
    return True


def is_home(table: Table, card: str) -> bool:
    return rank(card) <= table.home[card[1]]


class Case:
    """An option, in a position as the player knows it.

    `known` has the fields of a `Knowledge`, with None for each unseen card. `sequel` is evidence
    for any claim about what can follow the option's `moves`. It is replayed, never trusted.
    """

    def __init__(self, known, moves: Sequence[str], goal: str, sequel: Sequence[str] = ()) -> None:
        self.moves, self.goal, self.sequel = [*moves], goal, [*sequel]
        self.vegas = known.rules.scoring == "vegas"
        start = Table("".join(CARDS), known.rules.draw, known.rules.passes)
        start.home = dict(zip(SUITS, known.home, strict=True))
        start.current_pass, start.points = known.pass_number, known.points
        piles = (*known.down, *known.up, known.stock, known.waste)
        placed = {str(card) for pile in piles for card in pile}
        self.unseen = [card for card in CARDS if card not in placed and not is_home(start, card)]
        blanks = iter(self.unseen)
        filled = [[str(card or next(blanks)) for card in pile] for pile in piles]
        start.down, start.up, (start.stock, start.waste) = filled[:7], filled[7:14], filled[14:]

        self.start, self.before = start, played(start, *moves[:-1])
        self.after = played(self.before, moves[-1])
        self.card = None if moves[-1] == "D" else moves[-1][:2]
        self.target = self.card and self.target_of(self.before, moves[-1])

    @staticmethod
    def target_of(table: Table, move: str) -> str:
        return HOME if move[3] == "F" else (table.up[int(move[3]) - 1] or [EMPTY])[-1]

    def places(self, table: Table, card: str) -> set[str]:
        """Where `card` can go, at once or after drawing: on a seen card, `EMPTY` or `HOME`."""
        table = on_top(table, card) or table
        moves = [move for move in table.legal_moves() if move[:2] == card]
        return {self.target_of(table, move) for move in moves} - {*self.unseen}

    def columns(self, table: Table, card: str) -> set[str]:
        return self.places(table, card) - {HOME}

    def could_play(self, table: Table, card: str) -> bool:
        """Whether `card` would have a move if it were on top of the waste."""
        table = played(table)
        table.waste.append(card)
        return bool(self.places(table, card))

    def recycles(self) -> int:
        return self.after.current_pass - self.start.current_pass

    def ending(self) -> Table:
        """Where the sequel leads."""
        try:
            return played(self.after, *self.sequel)
        except ValueError as error:
            raise FalseClaim(f"the sequel has an {error}") from None

    def sequel_until(self, card: str) -> list[str]:
        """The sequel's card moves, up to the first of `card`. None may rest on a guess."""
        self.ending()
        moves = [move for move in self.sequel if move != "D"]
        cards = [move[:2] for move in moves]
        require(card in cards, f"nothing was shown to move {card}")
        moves = moves[: cards.index(card) + 1]
        require(all(move[:2] not in self.unseen for move in moves), "the plan needs an unseen card")
        return moves

    def plays(self, card: str) -> None:
        require(card == self.card, f"the last move is not of {card}")

    def plays_from_the_waste(self, card: str) -> None:
        self.plays(card)
        require(card in self.before.waste, "it is not in the waste")

    def sends_home(self, card: str) -> None:
        self.plays(card)
        require(self.target == HOME, "it does not go home")

    def draws(self) -> None:
        require(self.card is None, "the last move is not a draw")

    def shows_a_new_card(self) -> None:
        self.draws()
        require({*self.after.waste} & {*self.unseen}, "the draw shows no new card")

    def draws_an_unseen_card_to_play(self) -> None:
        self.draws()
        require({*self.after.waste[-1:]} & {*self.unseen}, "the card that comes on top is known")

    def an_unseen_card_needs(self, parent: str) -> None:
        cards = [card for card in self.unseen if fits(card, parent)]
        require(any(rank(c) > self.after.home[c[1]] + 1 for c in cards), "no such card is left")

    def holds_back(self, card: str) -> None:
        self.shows_a_new_card()
        moves = self.before.legal_moves()
        require(any(move[:2] == card for move in moves), f"{card} has no move to put off")


SENTENCES: dict[str, tuple[re.Pattern[str], Callable[..., None]]] = {}


def sentence(*templates: str):
    def register(test):
        for template in templates:
            pattern = re.escape(template).replace(r"\{n\}", r"(?P<n>\d+)")
            pattern = pattern.replace(r"\{amount\}", r"\$(?P<amount>\d+)")
            pattern = re.sub(r"\\{(\w+)\\}", rf"(?P<\1>{_CARD})", pattern)
            SENTENCES[template] = re.compile(pattern), test
        return test

    return register


def check(case: Case, reason: str, *, is_best: bool = False) -> list[str]:
    """The templates of the sentences of `reason`. Raises `FalseClaim` unless all are true."""
    texts = re.split(r"(?<=\.) ", reason)
    require(not texts[0].startswith("But "), f"{reason} It gives no reason for the option")
    require(not (is_best and texts[-1].startswith("But ")), f"{reason} It argues against the best")
    return [_check_sentence(case, text) for text in texts]


def _check_sentence(case: Case, text: str) -> str:
    for template, (pattern, test) in SENTENCES.items():
        if found := pattern.fullmatch(text):
            fields = {name: _value(value) for name, value in found.groupdict().items()}
            try:
                require(not {*fields.values()} & {*case.unseen}, "it names an unseen card")
                test(case, **fields)
            except FalseClaim as error:
                raise FalseClaim(f"{text} False: {error}") from None
            return template
    raise FalseClaim(f"{text} Not a known sentence")


def _value(text: str) -> int | str:
    return int(text) if text.isdigit() else text[:-1].replace("10", "T") + _SUIT_OF[text[-1]]


# A sure win


@sentence("This wins the game.")
def _wins(case):
    require(case.after.won, "the game goes on")


@sentence(
    "No card is left to guess, and playing {card} keeps a sure win.",
    "No card is left to guess, and drawing leads to a sure win.",
)
def _sure_win(case, card=None):
    case.plays(card)
    require(len(case.unseen) <= 1, "cards are left to guess")
    require(not case.after.won, "the game is over")
    require(case.ending().won, "no win was shown")


# Drawing


@sentence(
    "Holding {card} back keeps the place on {parent} open for {rival}.",
    "Holding {card} back keeps the empty column open for {rival}.",
)
def _keeps_place(case, card, rival, parent=EMPTY):
    case.holds_back(card)
    require(case.columns(case.before, card) == {parent}, f"{card} would not have to take it")
    require(parent != EMPTY or case.before.up.count([]) == 1, "there are columns for both")
    require(rival != card and wants_a_place(case.after, rival), f"{rival} needs no place")
    require(case.places(case.after, rival) == {parent}, f"it is not the one place for {rival}")


@sentence("Holding {card} back keeps the place on {parent} open for a card that is still unseen.")
def _keeps_place_for_unseen(case, card, parent):
    case.holds_back(card)
    require(case.columns(case.before, card) == {parent}, f"{card} would not have to take it")
    case.an_unseen_card_needs(parent)


@sentence(
    "The next recycle is free, so you can see the stock before you decide on {card}.",
    "For a recycle that costs up to {n} points, you can see the stock before you decide on {card}.",
)
def _look(case, card, n=0):
    case.holds_back(card)
    require(case.goal != "moves", "the look costs moves")
    require(not case.start.passes, "the look costs a pass")
    require(not case.recycles(), "the look takes two recycles")
    rich = played(case.after, *["D"] * -(-len(case.after.stock) // case.after.draw))
    rich.points = 1000
    cost = 0 if case.vegas else rich.points - played(rich, "D").points
    require(cost == n, f"the recycle costs {cost}")
    still_open = case.places(played(rich, "D"), card)
    require(still_open == case.places(case.before, card), f"{card} will not come back")


@sentence("{card} can still make its move after you have seen another card.")
def _can_wait(case, card):
    case.holds_back(card)
    require(any(move[:2] == card for move in case.after.legal_moves()), "the draw covers it")


@sentence("The unseen stock may hold a place for {card}.")
def _draw_for(case, card):
    case.draws_an_unseen_card_to_play()
    require(covered_by(case.after, card), "it is not waiting on hidden cards")
    require(not case.places(case.after, card), "it has a place")
    tops = [up[-1] for up in case.after.up if up]
    parents = [other for other in case.unseen if fits(card, other)]
    seated = any(fits(parent, top) for parent in parents for top in tops)
    crowned = rank(card) == 12 and parents and [] in case.after.up
    require(seated or crowned, "no unseen card that takes it could be played")


@sentence(
    "Drawing may show the one unseen card that can go home.",
    "Drawing may show one of the {n} unseen cards that can go home.",
)
def _may_go_home(case, n=1):
    case.draws_an_unseen_card_to_play()
    found = sum(case.after.home[card[1]] == rank(card) - 1 for card in case.unseen)
    require(found == n > 0, f"there are {found}")


@sentence(
    "Drawing may show the one unseen card that can be played.",
    "Drawing may show one of the {n} unseen cards that can be played.",
)
def _may_play(case, n=1):
    case.draws_an_unseen_card_to_play()
    found = sum(case.could_play(case.after, card) for card in case.unseen)
    require(found == n > 0, f"there are {found}")


@sentence(
    "The stock still has {n} card that you have not seen.",
    "The stock still has {n} cards that you have not seen.",
)
def _still_unseen(case, n):
    case.shows_a_new_card()
    found = sum(card in case.unseen for card in case.start.stock)
    require(found == n, f"it has {found}")


@sentence("But {lost} may not come round again.")
def _passes_by(case, lost):
    case.holds_back(lost)
    require(lost in case.after.waste, "it is not passed")
    require(not on_top(case.after, lost), "it is sure to come round")


@sentence("But coming back for {lost} takes a trip round the stock.")
def _comes_back(case, lost):
    case.holds_back(lost)
    back = on_top(case.after, lost)
    require(back, "a trip does not bring it back")
    require(back.current_pass > case.after.current_pass, "it takes no recycle")


@sentence("But {card} could turn up a hidden card now.")
def _puts_off(case, card):
    case.holds_back(card)
    require(covered_by(case.before, card), "it covers none")


# Turning up a card


@sentence(
    "{card} is holding down the last hidden card of its column.",
    "{card} is holding down {n} hidden cards.",
)
def _uncovers(case, card, n=1):
    case.plays(card)
    require(covered_by(case.before, card) == n > 0, f"it covers {covered_by(case.before, card)}")


@sentence(
    "{rival} fits there too, but covers only {n} hidden card.",
    "{rival} fits there too, but covers only {n} hidden cards.",
)
def _deeper(case, rival, n):
    require(case.target in case.columns(case.before, rival), "it does not fit there")
    require(covered_by(case.before, rival) == n, f"it covers {covered_by(case.before, rival)}")
    require(n < covered_by(case.before, case.card), "that is no fewer")


@sentence("No other card showing needs the place on {parent}.")
def _no_rival(case, parent):
    require(case.target == parent, "the card does not go there")
    for other in CARDS:
        if other != case.card and fits(other, parent):
            require(other in case.unseen or is_home(case.before, other), f"{other} may need it")


# Going home


@sentence("No card needs {card} in a column any more.")
def _safe(case, card):
    """Any card that could lie on it, or on such a card, can go home instead."""
    case.sends_home(card)
    children = [other for other in CARDS if fits(other, card)]
    for other in children + [other for other in CARDS if any(fits(other, c) for c in children)]:
        require(case.before.home[other[1]] >= rank(other) - 1, f"{other} may need it")


@sentence("Sending {card} home banks {amount}.")
def _banks(case, card, amount):
    case.sends_home(card)
    require(case.goal == "dollars", "the game is not for dollars")
    require(case.after.dollars - case.before.dollars == amount, "the sum is wrong")
    require(case.after.dollars > case.start.dollars, "the earlier moves give it back")


@sentence("Sending {card} straight home saves the move to a column.")
def _straight_home(case, card):
    case.sends_home(card)
    case.plays_from_the_waste(card)
    require(case.goal == "moves", "moves do not count")
    require(case.columns(case.before, card), "no column would take it")


@sentence("{card} is the next of its suit to go home.")
def _goes_home(case, card):
    case.sends_home(card)


# Helping another card


@sentence(
    "This makes a place for {waiting}.",
    "This makes a place for {waiting}, which covers {n} hidden card.",
    "This makes a place for {waiting}, which covers {n} hidden cards.",
)
def _place_for(case, waiting, n=None):
    places = case.columns(case.after, waiting)
    require(places, "it cannot get there")
    require(not places & {up[-1] for up in case.before.up if up}, "the place was there")
    require(not any(case.places(t, waiting) for t in (case.start, case.before)), "it had a place")
    require(n in (None, covered_by(case.after, waiting)), "the count is wrong")


@sentence("This lets {waiting} go home.")
def _home_for(case, waiting):
    require(HOME in case.places(case.after, waiting), "it cannot go")
    require(all(HOME not in case.places(t, waiting) for t in (case.start, case.before)), "it could")


@sentence("This empties a column, which only a King can fill.")
def _empties(case):
    require(case.after.up.count([]) > case.before.up.count([]), "no column is emptied")


@sentence("This empties a column for {waiting}.")
def _column_for(case, waiting):
    _empties(case)
    require(wants_a_place(case.after, waiting), "it needs none")
    require(EMPTY in case.places(case.after, waiting), "it cannot get there")
    require([] not in case.before.up, "it had one")


@sentence("With {card} out of the stock, drawing can reach {waiting}.")
def _in_reach(case, card, waiting):
    case.plays_from_the_waste(card)
    require(on_top(case.after, waiting), "it cannot")
    require(case.after.waste[-1:] != [waiting], "no drawing is needed")
    require(not on_top(case.start, waiting) and not on_top(case.before, waiting), "it could")


@sentence("Under {card} in the waste is {waiting}, which can be played next.")
def _next_in_waste(case, card, waiting):
    case.plays_from_the_waste(card)
    require(case.after.waste[-1:] == [waiting], "another card is")
    require(case.places(case.after, waiting), "it has no place")


@sentence("The plan is to get {waiting} off its hidden cards.")
def _plan_to_free(case, waiting):
    require(covered_by(case.after, waiting), "it covers none")
    moves = case.sequel_until(waiting)
    moved_again = any(move[:2] == case.card for move in moves)
    require(moved_again or not can_play_in_turn(case.before, moves), "the move is no part of that")


@sentence("The moves that follow can bank {amount}.")
def _plan_to_bank(case, amount):
    require(case.goal == "dollars", "the game is not for dollars")
    require(all(move[:2] not in case.unseen for move in case.sequel), "they need an unseen card")
    require(case.ending().dollars - case.after.dollars == amount > 0, "the sum is wrong")


@sentence("In a column, {card} can take a card that is still unseen.")
def _place_for_unseen(case, card):
    case.plays(card)
    require(any(up[-1:] == [card] for up in case.after.up), "it is not the last of a column")
    case.an_unseen_card_needs(card)


@sentence("A column has a place for {card}.")
def _fits(case, card):
    case.plays(card)
    require(case.target != HOME, "it goes home")


# Taking a card from the stock


@sentence("Once {card} is covered in the waste, it may not come round again.")
def _saves(case, card):
    case.plays_from_the_waste(card)
    require("D" in case.before.legal_moves(), "nothing can cover it")
    require(not on_top(played(case.before, "D"), card), "it is sure to come round")


@sentence("Playing {card} as it passes saves a trip round the stock.")
def _on_the_way(case, card):
    case.plays_from_the_waste(card)
    require(not case.recycles(), "it takes a trip round the stock to get there")
    require(case.before.stock, "the stock is at its end")
    require(on_top(played(case.before, "D"), card), "a trip would not bring it back")


@sentence("Taking {card} out of the stock changes which cards the next pass shows.")
def _regroups(case, card):
    def next_pass(table):
        later = [each for each in drawing(table) if each.current_pass > table.current_pass]
        return {each.waste[-1] for each in later if each.waste}

    case.plays_from_the_waste(card)
    require(next_pass(case.after) - next_pass(case.before), "it brings no other card to the top")


# What a card move gives up


def _loses_its_place(case, rival, parent):
    require(rival != case.card and wants_a_place(case.before, rival), "it needs no place")
    require(parent in case.places(case.before, rival), "it could not get there")
    require(not case.could_play(case.after, rival), "it still has a place")


@sentence(
    "But {rival} could have used the place on {parent}.",
    "But {rival} could have used the empty column.",
)
def _takes_place(case, rival, parent=EMPTY):
    require(case.target == parent, "the card does not go there")
    _loses_its_place(case, rival, parent)


@sentence("But {rival} could have been played on {card}.")
def _loses_place(case, rival, card):
    case.sends_home(card)
    _loses_its_place(case, rival, card)


@sentence("But drawing will no longer reach {lost}.")
def _out_of_reach(case, lost):
    require(lost in case.after.stock + case.after.waste, "it has been played")
    require(on_top(case.start, lost), "it never did")
    require(not on_top(case.after, lost), "it will")
    require(case.could_play(case.after, lost), "it could not be played anyway")


@sentence("But this uses up a pass through the stock.")
def _uses_pass(case):
    require(case.start.passes, "passes are unlimited")
    require(case.recycles(), "it takes no recycle")


@sentence("But {waiting} can be freed without moving {card}.")
def _not_needed(case, waiting, card):
    case.plays(card)
    require(covered_by(case.before, waiting), "it covers nothing")
    moves = case.sequel_until(waiting)
    require(all(move[:2] != card for move in moves), "the plan moves it")
    require(can_play_in_turn(case.before, moves), "the plan fails without it")
