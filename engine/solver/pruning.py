"""Which steps are worth trying. Every rule here keeps a win, if there is one."""

from engine.solver.cardsets import KINGS, home_tops, next_home, safe_cards
from engine.solver.model import Layout, State, drawable, seatable, with_room
from engine.solver.native import inlined


@inlined
def useful_steps(layout: Layout, state: State) -> tuple[int, int]:
    """The cards worth moving to a column, and those worth moving home."""
    room, talon = with_room(state), drawable(layout, state)
    face_up, safe = state.loose | state.bases, safe_cards(state.home)
    to_home = next_home(state.home) & (face_up & room | talon)
    # A safe card goes home at once. Taking one from the talon would regroup the draws or move
    # the waste on, so that is forced only when every talon card is always in reach.
    forced = to_home & safe
    if layout.draw != 1 or layout.limited:
        forced &= face_up
    if forced:
        return 0, forced & -forced
    movable = state.bases & ~(layout.floor & KINGS) | talon | home_tops(state.home) & ~safe
    return movable & seatable(state, room), to_home
