import threading
from contextlib import closing
from functools import partial
from itertools import count, islice
from types import SimpleNamespace

import pytest

from deckwright.pilots.records import Totals
from deckwright.pilots.table import Play
from deckwright.simulation.game_counts import affordable_games
from deckwright.simulation.sampling import running_totals
from deckwright.simulation.threads import in_order
from deckwright.simulation.workers import Threads


def numbered(first, games):
    """Stands in for a table: `positions` sums the games' numbers, so a gap or a repeat shows."""
    return Totals(games, (), 0, 0, 0, 0, (), (), (), (), (), sum(range(first, first + games)), ())


@pytest.mark.parametrize("jobs", [1, 2, 7])
@pytest.mark.parametrize("games", [1, 5, 20_000])
def test_every_running_total_is_a_prefix_without_gaps(games, jobs):
    totals = list(running_totals(SimpleNamespace(play=numbered), games, Threads(jobs)))
    assert totals[-1].games == games
    assert all(total.positions == total.games * (total.games - 1) // 2 for total in totals)


def test_results_keep_their_order_when_a_later_task_ends_first():
    second_is_done = threading.Event()
    tasks = [lambda: second_is_done.wait(30) and "first", lambda: second_is_done.set() or "second"]
    assert list(in_order(tasks, jobs=2)) == ["first", "second"]


def test_only_a_bounded_number_of_tasks_is_taken_ahead():
    numbers = count()
    with closing(in_order((partial(int, number) for number in numbers), jobs=2)) as results:
        assert list(islice(results, 10)) == list(range(10))
    assert next(numbers) < 100


def test_a_failure_in_a_thread_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(in_order([lambda: 1, lambda: 1 / 0], jobs=2))


@pytest.mark.parametrize(("positions", "games"), [(1, 50_000), (400, 5_000), (10**7, 30)])
@pytest.mark.parametrize("jobs", [1, 3])
def test_the_default_number_of_games_follows_the_work_alone(positions, games, jobs):
    table = SimpleNamespace(
        how=Play(),
        deck=SimpleNamespace(layout=SimpleNamespace(varied=False)),
        play=lambda _, count: Totals(count, (), 0, 0, 0, 0, (), (), (), (), (), count * positions, ()),
    )
    assert affordable_games([table], jobs) == games
