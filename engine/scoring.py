"""What each event is worth."""

from engine.rules import Rules

WASTE_TO_COLUMN = 5
TO_HOME = 10
TURN_UP = 5
FROM_HOME = -15

VEGAS_STAKE = 52
VEGAS_PER_CARD = 5


def recycle_cost(rules: Rules, pass_number: int) -> int:
    """Standard points lost by the recycle that ends pass `pass_number`."""
    if rules.draw == 1:
        return 100
    return 0 if pass_number <= 3 else 20


def time_bonus(seconds: float) -> int:
    """Standard points added to a win."""
    return 700_000 // max(int(seconds), 30)


def dollars(cards_home: int) -> int:
    return VEGAS_PER_CARD * cards_home - VEGAS_STAKE
