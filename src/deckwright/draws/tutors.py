"""Tutors: cards that each stand in for one card that they can find."""

from collections import Counter
from collections.abc import Iterator, Mapping

from deckwright.draws.conditions import AnyOf, Condition, count_of, holds, kinds, separately, tally_tests
from deckwright.draws.work import Work
from deckwright.errors import InputError

MAX_PIECES = 8
MAX_NEEDED = 40


def with_tutors(
    condition: Condition, tutors: Mapping[str, frozenset[str]], cards: Mapping[str, int], work: Work
) -> Condition:
    """The condition that some choice of searches meets `condition`, which must stay true and count no tutor.

    `tutors` maps each to what it finds, and `cards` are all that can be held or found. A search is best put off until
    it completes the hand, so the hand is good when it can fill each place of some smallest set of cards that is good.
    """
    tallies = [test.tally for test in tally_tests(condition)]
    counted = {name for tally in tallies for name, _ in tally if cards.get(name)}
    pieces = {names[0]: names for names in kinds(counted, [*tallies, *map(count_of, tutors.values())])}
    copies = {piece: sum(cards[name] for name in names) for piece, names in pieces.items()}
    fills = {
        piece: frozenset([*names, *(tutor for tutor, finds in tutors.items() if piece in finds)])
        for piece, names in pieces.items()
    }
    ways = []
    for enough in _smallest_sets(condition, copies, work):
        if len(enough) > MAX_PIECES:
            raise _too_large()
        work.spend(2 ** len(enough) * len(cards))
        ways.append(separately([(fills[piece], count) for piece, count in enough.items()]))
    return AnyOf(tuple(ways))


def _smallest_sets(condition: Condition, copies: Mapping[str, int], work: Work) -> Iterator[Counter[str]]:
    """Every set of cards that meets the condition, and would not with one card fewer."""
    tests = tally_tests(condition)
    cost = 10 + sum(len(test.tally) for test in tests) // 4

    def is_enough(cards: Mapping[str, int]) -> bool:
        work.spend(cost)
        return holds(condition, cards)

    def extend(chosen: Counter[str], pieces: list[str]) -> Iterator[Counter[str]]:
        if is_enough(chosen):
            if not any(is_enough({**chosen, piece: count - 1}) for piece, count in chosen.items()):
                yield chosen
            return
        for index, piece in enumerate(pieces):
            if not is_enough({**chosen, **{later: copies[later] for later in pieces[index:]}}):
                return
            if chosen[piece] < min(copies[piece], useful[piece]):
                if chosen.total() == MAX_NEEDED:
                    raise _too_large()
                yield from extend(chosen + Counter([piece]), pieces[index:])

    useful = {
        piece: max(test.least for test in tests if any(name == piece for name, _ in test.tally)) for piece in copies
    }
    return extend(Counter(), list(copies))


def _too_large() -> InputError:
    return InputError(
        f"with tutors, a query can ask for at most {MAX_NEEDED} cards of {MAX_PIECES} kinds",
        hint="Ask about the pieces of the combo alone.",
    )
