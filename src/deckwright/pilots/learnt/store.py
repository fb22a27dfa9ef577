"""Learnt pilots in the data folder. They only save time: one that is missing or damaged is learnt again."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path

from deckwright.files import data_folder, replace_file
from deckwright.pilots.learnt.weights import Weights

FORMAT = 1
MAX_BYTES = 200_000_000  # of the folder; the pilots that were used longest ago go first

_SUFFIX = f".pilot{FORMAT}"
_DIGEST = hashlib.sha256().digest_size


@dataclass(frozen=True, slots=True)
class Record:
    """How the training went."""

    games: int
    luck: float  # the variance that it adds to a mean, as a share of the variance of one game
    gain: float  # by the last doubling of steady practice, in turns or as a share of the games
    finding: bool  # at the limit of work it was only beginning to reach the goal
    outplayed: float  # the share of the explorer's last deals in which it found a sooner win
    outgrown: float  # the share of practice games that ran into a limit of the engine


def name_for(*causes: object) -> str:
    """`causes` are all that settles the weights, and their `repr` is the same in every process."""
    return hashlib.sha256(repr((_build(), causes)).encode()).hexdigest()[:32]


@cache
def _build() -> list[tuple[str, int, int]]:
    """Pilots must not outlive the code that made them, and a checkout changes without a new version."""
    root = Path(__file__).parents[2]
    files = sorted(path for room in ("engine", "pilots") for path in (root / room).rglob("*.*"))
    return [(path.name, *_stamp(path)) for path in files if path.suffix in (".py", ".so", ".pyd")]


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def _path(name: str) -> Path:
    return data_folder() / "pilots" / f"{name}{_SUFFIX}"


def load(name: str) -> tuple[Weights, Record] | None:
    try:
        with _path(name).open("rb") as stream:
            digest, body = stream.read(_DIGEST), stream.read(MAX_BYTES)
    except OSError:
        return None
    if hashlib.sha256(name.encode() + body).digest() != digest:
        return None
    with suppress(OSError):
        os.utime(_path(name))
    header, _, data = body.partition(b"\n")
    split, combos, record = json.loads(header)
    return Weights(data[:split], data[split:], tuple(map(tuple, combos))), Record(**record)


def save(name: str, weights: Weights, record: Record) -> None:
    header = [len(weights.rows), weights.combos, asdict(record)]
    body = json.dumps(header).encode() + b"\n" + weights.rows + weights.values
    path = _path(name)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, hashlib.sha256(name.encode() + body).digest() + body)
        room = MAX_BYTES
        for (_, size), other in sorted(((_stamp(kept), kept) for kept in path.parent.glob("*.pilot*")), reverse=True):
            room -= size
            if room < 0:
                other.unlink()
