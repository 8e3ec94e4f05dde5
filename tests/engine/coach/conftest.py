import pytest

from engine.coach import warm_up


@pytest.fixture(scope="session", autouse=True)
def compiled():
    warm_up()
