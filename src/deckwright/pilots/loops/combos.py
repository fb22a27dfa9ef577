"""Which few cards of a deck win together. A pilot that holds such a set looks for a win, whatever it has learnt."""

from collections.abc import Iterator, Sequence
from math import comb
from random import Random

from deckwright.engine.codes import Trait, Uses
from deckwright.engine.core.native import Rulebook
from deckwright.engine.tables import Tables
from deckwright.pilots.loops.native import Sandbox

_MOST_COMBOS = 128  # as in network.pxd
_SAMPLE = 5  # cards that are tried together, besides the commanders
_COVER = 4  # times that three cards should meet
_TRIAL, _OUTLET, _BUDGET = 500, 1_500, 1_500_000  # positions: for a sample, for a card to go with a loop, and for all
_IN_PLAY = 0.75  # the chance that a permanent starts there

Combo = tuple[int, ...]  # kinds of card
_Piece = tuple[int, bool]  # a kind, and whether it starts in play


def find_combos(tables: Tables, book: Rulebook, cuts: int, scale: float = 1) -> tuple[Combo, ...]:
    """From random samples of the cards, the same on every machine. It can miss some, most of all in a varied deck."""
    if not tables.deck.uses & Uses.DAMAGE:
        return ()
    sandbox, random = Sandbox(book, cuts), Random(0)
    lands = sorted({card for card in tables.library if _is_plain_land(tables, card)}) or [0]
    cards = [card for card in sorted(set(tables.library)) if _may_take_part(tables, card)]
    # Two copies of a card can loop with each other.
    cards += [card for card in cards if tables.library.count(card) > 1 and tables.triggers_of(card)]
    engines: list[Combo] = []  # that win, or loop without end
    combos: list[Combo] = []
    for _ in range(_COVER * (2 + comb(len(cards), 3) // comb(_SAMPLE, 3))):
        if sandbox.positions > _BUDGET * scale or len(combos) >= _MOST_COMBOS:
            break
        sample, land = [*tables.commanders, *_some(cards, random)], lands[int(random.random() * len(lands))]
        for engine in engines:
            if set(engine) <= set(sample):
                spared = engine[int(random.random() * len(engine))]
                sample = [card for card in sample if card != spared]
        pieces = [
            (card, bool(tables.kinds[card].traits & Trait.PERMANENT) and random.random() < _IN_PLAY) for card in sample
        ]
        if _goes_off(sandbox, land, pieces) and (needed := _needed(sandbox, land, pieces)):
            engines.append(needed)
            outlets = [0] if sandbox.wins_with(0, _OUTLET) else [c for c in set(cards) if sandbox.wins_with(c, _OUTLET)]
            combos += (tuple(sorted({*needed, outlet} - {0})) for outlet in sorted(outlets))
    return tuple(combos[:_MOST_COMBOS])


def _some(cards: Sequence[int], random: Random) -> Iterator[int]:
    """Only `random()` is sure to give the same numbers in every version of Python."""
    left = list(cards)
    for _ in range(min(_SAMPLE, len(left))):
        yield left.pop(int(random.random() * len(left)))


def _is_plain_land(tables: Tables, card: int) -> bool:
    kind = tables.kinds[card]
    return bool(
        kind.traits & (Trait.LAND | Trait.LEGENDARY) == Trait.LAND
        and (kind.land_types or tables.yields_of(card))
        and not _may_take_part(tables, card)
    )


def _may_take_part(tables: Tables, card: int) -> bool:
    is_land = bool(tables.kinds[card].traits & Trait.LAND)
    return len(tables.actions_of(card)) > is_land or bool(tables.triggers_of(card) or tables.statics_of(card))


def _goes_off(sandbox: Sandbox, land: int, pieces: Sequence[_Piece]) -> bool:
    in_play, held = (bytes(card for card, placed in pieces if placed == wanted) for wanted in (True, False))
    return sandbox.goes_off(land, in_play, held, _TRIAL)


def _needed(sandbox: Sandbox, land: int, pieces: list[_Piece]) -> Combo:
    for at in reversed(range(len(pieces))):
        if _goes_off(sandbox, land, fewer := pieces[:at] + pieces[at + 1 :]):
            pieces = fewer
    _goes_off(sandbox, land, pieces)  # so that the sandbox is left with their loop
    return tuple(sorted({card for card, _ in pieces}))
