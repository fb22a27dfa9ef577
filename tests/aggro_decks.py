"""Decks of bodies, burn and lands, and their best play by brute force, which shares no code with the engine."""

import tempfile
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, prod
from pathlib import Path

from puzzles import card

import deckwright

# Of the one-, two- and three-drops, and of the burn spell, in Frank Karsten's two pools.
STRONG, WEAK = (2, 4, 6, 3), (1, 2, 3, 2)
NAMES = ("One", "Two", "Three", "Burn", "Land")
_COSTS = (1, 2, 3, 1)


def aggro(counts, pool=STRONG):
    cards = [card(NAMES[at], "Creature", f"{{{at + 1}}}", size=f"{size}/{size}") for at, size in enumerate(pool[:3])]
    cards += [card("Burn", "Sorcery", "{1}", oracle_text=f"Burn deals {pool[3]} damage to target player.")]
    cards += [card("Land", "Land", oracle_text="{T}: Add {C}.")]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "cards.toml")
        path.write_text("".join(cards), encoding="utf-8")
        return deckwright.parse_deck(
            "\n".join(f"{n} {name}" for n, name in zip(counts, NAMES, strict=True) if n), cards=path
        )


@cache
def _parts(counts, size):
    return [part for part in product(*(range(min(n, size) + 1) for n in counts)) if sum(part) == size]


def _less(counts, part):
    return tuple(n - gone for n, gone in zip(counts, part, strict=True))


@cache
def _draws(library):
    return [(Fraction(library[top.index(1)], sum(library)), top) for top in _parts(library, 1)]


def best_mean_loss(counts, *, life, turns, mulligan, on_the_play, loss=lambda turn: turn):
    """With the strong pool. It may hold back any land or spell, and discards as it likes."""

    @cache
    def play(turn, hand, library, lands, power, left):
        options = []
        for land, *cast in product(range(min(1, hand[4]) + 1), *(range(min(n, lands + 1) + 1) for n in hand[:4])):
            if sum(n * cost for n, cost in zip(cast, _COSTS, strict=True)) > lands + land:
                continue
            after, held = left - power - STRONG[3] * cast[3], _less(hand, (*cast, land))
            if after <= 0:
                return loss(turn)
            bodies = power + sum(n * size for n, size in zip(cast[:3], STRONG, strict=False))
            options += [(kept, lands + land, bodies, after) for kept in _parts(held, min(7, sum(held)))]
        if turn == turns:
            return loss(turns + 1)
        return min(draw(turn + 1, kept, library, *board) for kept, *board in options)

    @cache
    def draw(turn, hand, library, *board):
        return sum(p * take(turn, hand, library, top, board) for p, top in _draws(library))

    def take(turn, hand, library, top, board):
        return play(turn, tuple(map(sum, zip(hand, top, strict=True))), _less(library, top), *board)

    def start(hand, library):
        return (play if on_the_play else draw)(1, hand, library, 0, 0, life)

    def keep(seen, size):
        library = _less(counts, seen)
        if mulligan == "vancouver" and size < 7:
            assert not on_the_play, "the scry is only written for a first turn that draws"
            return sum(
                p * min(take(1, seen, library, top, (0, 0, life)), start(seen, _less(library, top)))
                for p, top in _draws(library)
            )
        return min(start(hand, library) for hand in _parts(seen, size))

    value = loss(turns + 1)
    for size in [7] if mulligan == "none" else range(1, 8):
        dealt = 7 if mulligan == "london" else size
        value = sum(
            Fraction(prod(map(comb, counts, seen)), comb(sum(counts), dealt)) * min(value, keep(seen, size))
            for seen in _parts(counts, dealt)
        )
    return value
