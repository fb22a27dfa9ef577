"""Shortens a game's steps where they repeat, as in a loop of triggers that the engine plays out with no choice."""

import re
from collections.abc import Sequence

from deckwright.pilots.records import Step

_LONGEST_ROUND = 24  # steps
_FEW_ROUNDS, _FEW_STEPS = 3, 8  # fewer are told in full
_RUNNING = re.compile(r"\(now -?\d+\)|(?<=Opponent )\d")


def _rounds(keys: Sequence[Step], first: int, length: int) -> int:
    end = first + length
    while end < len(keys) and keys[end] == keys[end - length]:
        end += 1
    return (end - first) // length


def fold(steps: Sequence[Step]) -> tuple[Step, ...]:
    """The first round and the last are kept."""
    keys = [Step(step.turn, _RUNNING.sub("", step.text)) for step in steps]
    told: list[Step] = []
    at = 0
    while at < len(steps):
        runs = ((_rounds(keys, at, length) - 2, length) for length in range(1, _LONGEST_ROUND + 1))
        rounds, length = max(runs, key=lambda run: run[0] * run[1])
        if rounds < _FEW_ROUNDS or rounds * length < _FEW_STEPS:
            told.append(steps[at])
            at += 1
            continue
        what = "step" if length == 1 else f"{length} steps"
        told += (*steps[at : at + length], Step(steps[at].turn, f"Repeat the last {what} {rounds} more times."))
        at += (1 + rounds) * length
    return tuple(told)
