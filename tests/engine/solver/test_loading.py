import subprocess
import sys

FIRST_SOLVE = """
from engine import Board, Deal, Rules
from engine.solver import beam, deadlocks, search, solve

def clock():
    "An hour passes whenever native code is compiled or loaded."
    return 3600 * sum(len(f.signatures) for f in (search._explore, deadlocks._mark, beam._advance))

found = solve(Board.deal(Deal.numbered(1)), shorten=1, memory_mb=1, clock=clock)
print(found.verdict, found.seconds, clock())
"""


def test_the_first_solve_is_not_charged_for_compiling():
    said = subprocess.check_output([sys.executable, "-c", FIRST_SOLVE], text=True)
    assert said.split() == ["winnable", "0", "10800"]
