"""The choices that the search has in a state. Every rule here keeps a win, if there is one.

A *play* is one step, with the preparation that it needs and the forced steps that follow.

**Preparation is never made on the off chance.** Bringing a card down from home, or playing a
spare card, can be put off until a step needs it, as waiting takes nothing from any other step.
So cards come to the columns only as the *support* of a step: the seat that it lacks, the seat
that this one lacks, and so on up, with whatever lies on them at home. Support is placed from
the highest rank down. Spare cards go home only just ahead of a face-up card of their suit.

**A loose card goes home whenever it can.** It leaves its seat free, so support can always undo
that, and states that differ only in such steps become one.

Neither rule depends on the path to a state, so neither can clash with the table of seen states:
each winnable state has a play to a state that needs fewer plays to win.
"""

from engine.solver.cardsets import (
    KINGS,
    next_home,
    safe_cards,
    seat_choices,
    short_of_seats,
    suit_below,
    suit_from,
    unbroken,
    whole_pairs,
)
from engine.solver.model import (
    CARD,
    TO_HOME,
    SearchLayout,
    State,
    cards_at,
    drawable,
    empty_columns,
    last_place,
    take_step,
    with_room,
)
from engine.solver.native import Words, compiled, count, highest, inlined, lowest


@inlined
def spares_left(layout: SearchLayout, state: State) -> int:
    return layout.spare & ~(state.loose | state.home)


@inlined
def _supply(layout: SearchLayout, state: State) -> int:
    """The cards that may be support. A safe card never is: what would sit on it can go home."""
    return state.home & ~safe_cards(state.home) | spares_left(layout, state)


@inlined
def _forced(layout: SearchLayout, state: State) -> int:
    """The cards that go home without a choice: loose ones, and safe ones that cost nothing."""
    room = with_room(state)
    # Taking a talon card regroups the draws or moves the waste on, with two exceptions.
    harmless = 0
    if layout.draw == 1:
        # The top of the waste only hides other cards.
        harmless = last_place(state.waste)
    elif not layout.limited and (state.waste == state.talon or count(state.waste) % 3 == 0):
        # The last card groups no others, and a recycle restores a waste that is in step.
        harmless = last_place(state.talon)
    free = state.bases & room | spares_left(layout, state) | cards_at(layout, harmless)
    return next_home(state.home) & (state.loose & room | safe_cards(state.home) & free)


@inlined
def next_step(layout: SearchLayout, state: State, step: int, support: int) -> int:
    """The step that comes next in preparing `step`; or `step`, when all is ready."""
    if support & ~state.loose:
        return highest(support & ~state.loose)
    if step & TO_HOME and suit_below(step & CARD) & ~state.home:
        return lowest(suit_below(step & CARD) & ~state.home) + TO_HOME
    return step


@inlined
def make_play(layout: SearchLayout, state: State, step: int, support: int) -> State:
    while True:
        taken = next_step(layout, state, step, support)
        state = take_step(layout, state, taken)
        if taken == step:
            break
    while True:
        forced = _forced(layout, state)
        if not forced:
            return state
        state = take_step(layout, state, lowest(forced) + TO_HOME)


@inlined
def list_supports(
    layout: SearchLayout, state: State, step: int, plays: Words, made: int, pending: Words
) -> tuple[int, int]:
    """List `step` once for each way to support it.

    Returns the number of plays so far, and the most Kings that the step would add to the table
    with any support, whether or not there are columns for them.
    """
    bit = 1 << (step & CARD)
    supply = _supply(layout, state)
    sitters, seats = state.loose | bit, state.loose | state.bases
    if step & TO_HOME:
        sitters, seats = state.loose, seats & ~bit
    pending[0], waiting, most_kings = 0, 1, 0
    while waiting:
        waiting -= 1
        support = pending[waiting]
        if short_of_seats(sitters | support, seats | supply | support):
            continue
        if short_of_seats(sitters | support, seats | support):
            choices = seat_choices(sitters | support, seats | support, supply & ~support)
            while choices:
                seat = lowest(choices)
                choices &= choices - 1
                pending[waiting] = support | 1 << seat
                if state.home >> seat & 1:
                    pending[waiting] |= suit_from(seat) & state.home
                waiting += 1
            continue
        kings = count((sitters | support) & KINGS & ~state.loose)
        most_kings = max(most_kings, kings)
        if kings <= empty_columns(state):
            if made < len(plays):
                plays[made, 0], plays[made, 1] = step, support
            made += 1
    return made, most_kings


@inlined
def list_plays(layout: SearchLayout, state: State, plays: Words, pending: Words) -> int:
    """Fill rows of `plays` with a step and its support. Returns the number of rows needed."""
    talon = drawable(layout, state)
    might_fit = (with_room(state) | whole_pairs(_supply(layout, state))) >> 4 | KINGS
    wanted = next_home(unbroken(state.home | spares_left(layout, state)))
    to_home = wanted & (state.loose | state.bases | talon)
    to_column = (state.bases & ~layout.floor | talon) & might_fit
    to_clear = state.bases & layout.floor & ~KINGS & might_fit
    made = before_clearing = 0
    worth_clearing = False
    for cards, target, clears in ((to_home, TO_HOME, 0), (to_column, 0, 0), (to_clear, 0, 1)):
        before_clearing = made
        while cards:
            made, kings = list_supports(layout, state, lowest(cards) + target, plays, made, pending)
            cards &= cards - 1
            # Clearing a column can wait until some play lacks one. It cannot wait if its own
            # support has a King, as the empty column which that King borrows may be gone later.
            worth_clearing |= kings > (0 if clears else empty_columns(state))
    return made if worth_clearing else before_clearing


@compiled
def spell_out(layout: SearchLayout, state: State, plays: Words, steps: Words) -> int:
    """Write the single steps of a line of plays, and return how many there are."""
    made = 0
    for at in range(len(plays)):
        step, support = plays[at, 0], plays[at, 1]
        taken = -1
        while taken != step:
            taken = steps[made] = next_step(layout, state, step, support)
            state, made = take_step(layout, state, taken), made + 1
        while _forced(layout, state):
            taken = steps[made] = lowest(_forced(layout, state)) + TO_HOME
            state, made = take_step(layout, state, taken), made + 1
    return made
