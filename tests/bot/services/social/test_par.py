import time

from bot.runtime.searching import Searcher
from bot.services.social import par
from tests.known import dealt


def test_par_is_the_shortest_of_the_tries_and_often_beats_the_first(monkeypatch):
    tries, one_try, bettered = [], par._one_try, 0

    def watched(solver, start, to_beat, seed, effort):
        tries.append(one_try(solver, start, 300, seed, 0))
        return one_try(solver, start, to_beat, seed, 0)

    monkeypatch.setattr(par, "_one_try", watched)
    for number in range(1, 7):
        tries.clear()
        best = par.coachs_best_win(Searcher(time.perf_counter, full_effort=0.4), dealt(number))
        if not tries[0]:
            assert (best, len(tries)) == ((), 1)
            continue
        assert dealt(number).play_all(best).won
        assert len(best) == min(map(len, filter(None, tries)))
        bettered += len(best) < len(tries[0])
    assert bettered
