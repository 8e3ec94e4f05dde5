import pytest

from engine.solver import warm_up


@pytest.fixture(scope="session", autouse=True)
def compiled():
    warm_up()
