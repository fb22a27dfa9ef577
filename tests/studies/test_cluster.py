"""A real scheduler, in this process, and real workers in others. All of them listen on loopback only."""

import socket
import subprocess
import sys
from dataclasses import replace
from importlib.util import find_spec

import pytest

import deckwright
from deckwright import InputError, compare, goldfish, optimize, parse_deck

needs_dask = pytest.mark.skipif(not find_spec("distributed"), reason="needs the cluster extra")

BURN = "20 Mountain\n20 Lightning Bolt\n16 Goblin Guide\n"
SLOTS = parse_deck(BURN + "4 Shock | Mountain", choices=True)
WORKER = """
import asyncio, sys
import deckwright.simulation.cluster
from distributed import Worker

async def work():
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    async with Worker(sys.argv[1], nthreads=1, local_directory=sys.argv[2], **loopback) as worker:
        print(worker.address, flush=True)
        await worker.finished()

asyncio.run(work())
"""


def timeless(result):
    return replace(result, seconds=0)


def start_scheduler():
    from distributed import LocalCluster

    return LocalCluster(
        n_workers=0,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with start_scheduler() as scheduler:
        command = [sys.executable, "-c", WORKER, scheduler.scheduler_address, str(tmp_path_factory.mktemp("workers"))]
        processes = [
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) for _ in "12"
        ]
        try:
            assert all(process.stdout.readline() for process in processes)
            yield scheduler, processes
        finally:
            for process in processes:
                process.kill()
                process.communicate()


@needs_dask
@pytest.mark.parametrize(
    ("study", "deck", "options"),
    [
        (goldfish, parse_deck(BURN), {"games": 100, "pilot": "curve"}),
        (compare, SLOTS, {"exact": True, "goal": "damage >= 4", "turns": 3, "mulligan": "paris"}),
    ],
)
def test_a_cluster_gives_the_local_result(cluster, study, deck, options):
    address = cluster[0].scheduler_address
    assert timeless(study(deck, **options, scheduler=address)) == timeless(study(deck, **options))


@needs_dask
@pytest.mark.parametrize("options", [{"games": 40}, {"exact": True}])
def test_a_cluster_finds_the_same_best_list(cluster, options):
    options = {"goal": "damage >= 4", "turns": 3, "mulligan": "paris", **options}
    assert optimize(SLOTS, **options, scheduler=cluster[0].scheduler_address) == optimize(SLOTS, **options)


@needs_dask
def test_a_worker_that_is_killed_mid_run_changes_nothing(cluster):
    scheduler, processes = cluster
    options = {"games": 600, "keep": "2 <= [t:land] <= 4", "versus": ["nobody", "removal"], "pilot": "curve"}
    killed_at = []

    def kill_a_worker(done, wanted):
        if not killed_at:
            processes[0].kill()
            killed_at.append(done / wanted)

    result = compare(SLOTS, **options, scheduler=scheduler.scheduler_address, progress=kill_a_worker)
    assert killed_at[0] < 1
    assert processes[0].wait() != 0
    assert timeless(result) == timeless(compare(SLOTS, **options))


@needs_dask
def test_a_worker_of_another_version_refuses(cluster, monkeypatch):
    monkeypatch.setattr(deckwright, "__version__", "99")
    with pytest.raises(InputError, match=r"a worker has Deckwright .*, and this is 99"):
        compare(SLOTS, keep="lands", scheduler=cluster[0].scheduler_address)


@needs_dask
def test_a_scheduler_without_workers(monkeypatch):
    monkeypatch.setattr("deckwright.simulation.cluster.FIRST_WORKER_SECONDS", 0)
    with start_scheduler() as scheduler, pytest.raises(InputError, match="has no workers"):
        compare(SLOTS, scheduler=scheduler.scheduler_address)


@needs_dask
@pytest.mark.parametrize("accepts", [False, True])
def test_a_port_with_no_scheduler(accepts, monkeypatch):
    monkeypatch.setattr("deckwright.simulation.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        if accepts:
            ours.listen()
        with pytest.raises(InputError, match="cannot reach a Dask scheduler"):
            compare(SLOTS, scheduler=f"127.0.0.1:{ours.getsockname()[1]}")


@needs_dask
@pytest.mark.parametrize("address", ["", "no port", "tcp://127.0.0.1:99999"])
def test_an_address_needs_a_host_and_a_port(address):
    with pytest.raises(InputError, match="--scheduler cannot be"):
        compare(SLOTS, scheduler=address)


def test_without_dask_the_error_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "deckwright.simulation.cluster", raising=False)
    with pytest.raises(InputError, match="cluster extra"):
        goldfish(parse_deck(BURN), games=1, scheduler="")
