import subprocess
import sys
from pathlib import Path

from engine.solver.native import _version

SCRIPT = """
import sys
import engine.play.advice
assert "numba" not in sys.modules

from numba.core.dispatcher import Dispatcher
from engine.coach import advise, forecast_after, warm_up
from engine.knowledge import Knowledge
from tests.known import RULE_SETS, dealt

warm_up()
Dispatcher._compile_for_args = None
for rules in RULE_SETS:
    for seen in (0, -1):
        knowledge = Knowledge.of(dealt(1, rules.draw, rules.passes), seen)
        forecast_after(knowledge, advise(knowledge, samples=5).line, samples=5)
"""


def test_nothing_is_left_to_compile_after_warming_up():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True, cwd=Path(__file__).parents[3])


def test_editing_any_file_of_a_package_renames_its_cached_code(tmp_path):
    versions = set()
    for text in ("WIDTH = 32", "WIDTH = 64"):
        (tmp_path / "callee.py").write_text(text)
        versions.add(_version.__wrapped__(tmp_path))
    assert len(versions) == 2
