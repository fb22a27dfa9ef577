"""Ways to decide mulligans, and each as the numbers that the compiled code reads."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from itertools import combinations

from deckwright.draws.conditions import AllOf, AnyOf, AtLeast, Condition, Distinct, Not, count_of
from deckwright.errors import InputError
from deckwright.pilots.mulligan.native import TEST_LIMIT

_LARGEST_VALUE = 30_000


@dataclass(frozen=True, slots=True)
class ByLands:
    """A rule of thumb: about two to five lands."""


@dataclass(frozen=True, slots=True)
class ByRules:
    rules: tuple[Condition, ...]  # by mulligans taken, for the hand after bottoming; after the last, any is kept


@dataclass(frozen=True, slots=True)
class ByValue:
    """Keeps a hand whose learnt value is no worse than a mulligan's. It holds only for its own list."""

    limits: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())  # on the play and on the draw, by mulligans taken


@dataclass(frozen=True, slots=True)
class Given:
    """Every game starts with these cards."""

    seen: tuple[str, ...]
    bottom: tuple[str, ...] = ()  # of those


Policy = ByLands | ByRules | ByValue | Given


class _Join(IntEnum):
    AT_LEAST = 0
    NOT = 1
    ALL = 2
    ANY = 3


@dataclass(slots=True)
class _Test:
    join: _Join
    least: int = 0
    end: int = 0
    values: dict[int, int] = field(default_factory=dict)


@dataclass(slots=True)
class PolicyRow:
    """Mirrored by keeping.pxd."""

    method: int
    given: list[int] = field(default_factory=list)
    given_bottom: int = 0
    rules: list[int] = field(default_factory=list)
    tests: list[_Test] = field(default_factory=list)
    limits: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())


def policy_row(policy: Policy, kinds: Mapping[str, int]) -> PolicyRow:
    row = PolicyRow((ByLands, ByRules, ByValue, Given).index(type(policy)))
    match policy:
        case ByRules(rules):
            starts = {rule: _write(rule, kinds, row.tests) for rule in dict.fromkeys(rules)}
            row.rules = [starts[rule] for rule in rules]
        case ByValue(limits):
            row.limits = limits
        case Given(seen, bottom):
            row.given, left = sorted(kinds[name] for name in seen), Counter(kinds[name] for name in bottom)
            for place, card in enumerate(row.given):
                row.given_bottom |= (left[card] > 0) << place
                left[card] -= 1
    return row


def _write(condition: Condition, kinds: Mapping[str, int], tests: list[_Test]) -> int:
    start = len(tests)
    if start == TEST_LIMIT:
        raise InputError(f"the keep rules come to over {TEST_LIMIT:,} counts", hint="Use fewer groups in distinct().")
    parts: tuple[Condition, ...] = ()
    match condition:
        case AtLeast(tally, least):
            if max((value for _, value in tally), default=0) > _LARGEST_VALUE:
                raise InputError(f"a keep rule cannot add up values above {_LARGEST_VALUE:,}")
            values = {kinds[name]: value for name, value in tally}
            tests.append(_Test(_Join.AT_LEAST, min(least, 8 * _LARGEST_VALUE), values=values))
        case Not(part):
            tests.append(_Test(_Join.NOT))
            parts = (part,)
        case AllOf(parts) | AnyOf(parts):
            tests.append(_Test(_Join.ALL if isinstance(condition, AllOf) else _Join.ANY))
        case Distinct(groups):
            # Hall's condition: any n of the groups have n cards between them.
            tests.append(_Test(_Join.ALL))
            chosen = (some for n in range(1, len(groups) + 1) for some in combinations(groups, n))
            parts = tuple(AtLeast(count_of(frozenset().union(*some)), len(some)) for some in chosen)
    for part in parts:
        _write(part, kinds, tests)
    tests[start].end = len(tests)
    return start
