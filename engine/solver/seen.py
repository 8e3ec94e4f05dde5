"""The states that a search has met: an exact hash set, with open addressing.

An entry is a state's key, then 2 bits for its recycles left and 5 for the size of its waste.
Only the key is hashed, so states that differ by draws alone lie together and can be compared.
"""

from engine.solver.model import SearchLayout, State
from engine.solver.native import Words, compiled, count, inlined, prefetch

_USED = -(1 << 63)
_GOLDEN = 0x9E3779B97F4A7C15 - (1 << 64)


@inlined
def slot_of(key: int, size: int) -> int:
    """Fibonacci hashing, scaled to any size. Order is kept, so growing writes in sequence."""
    mixed = key * _GOLDEN
    mixed = (mixed ^ mixed >> 29) * _GOLDEN
    return (mixed >> 32 & 0xFFFFFFFF) * size >> 32


@inlined
def _draws_to(layout: SearchLayout, old: int, state: State) -> bool:
    """Whether draws alone lead from the entry `old` to `state`, whose key it shares.

    If so, `old` has every step that `state` has, and `state` need not be searched.
    """
    recycles, before, after = old >> 5 & 3, old & 31, count(state.waste)
    at_end = state.waste == state.talon
    if recycles < state.recycles:
        return False
    if before <= after and (at_end or layout.draw == 1 or (after - before) % 3 == 0):
        return True
    can_recycle = recycles > state.recycles or not layout.limited
    return can_recycle and (at_end or layout.draw == 1 or after % 3 == 0)


@inlined
def look_ahead(table: Words, state: State) -> None:
    """Fetch a state's slot early. Memory is slow, but fetches several slots at once."""
    prefetch(table, slot_of(state.key, len(table)))


@inlined
def vacancy(layout: SearchLayout, table: Words, state: State) -> int:
    """The slot for a new state, or -1 if it or a state at least as good has been met."""
    slot = slot_of(state.key, len(table))
    while table[slot]:
        if (table[slot] ^ _USED) >> 7 == state.key and _draws_to(layout, table[slot], state):
            return -1
        slot = slot + 1 if slot + 1 < len(table) else 0
    return slot


@inlined
def entry_of(state: State) -> int:
    return _USED | state.key << 7 | state.recycles << 5 | count(state.waste)


@compiled
def copy_entries(entries: Words, table: Words) -> None:
    for entry in entries:
        if entry:
            slot = slot_of((entry ^ _USED) >> 7, len(table))
            while table[slot]:
                slot = slot + 1 if slot + 1 < len(table) else 0
            table[slot] = entry
