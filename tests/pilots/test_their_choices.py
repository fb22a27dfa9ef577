"""An opponent chooses among our cards against us, whichever pilot plays. The oracle is a plain minimax."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

import pytest
from puzzles import card, stacked

from deckwright import goldfish, solve
from deckwright.engine.codes import Outcome
from deckwright.pilots.native import Position
from deckwright.pilots.stacks import search_stack
from deckwright.pilots.table import ALL_CUTS, Compiled
from deckwright.simulation.setting import prepare

CARDS = {
    "Hunch": ("Sorcery", "{R}", "spell((search(to=aside, count=2, forced), put([], aside, hand, by_them), {rest}))"),
    "Offer": (
        "Sorcery",
        "{R}",
        "spell((reveal(3), put([], aside, graveyard, by_them), put([], aside, hand, count=all)))",
    ),
    "Gift": ("Sorcery", "{0}", "spell((reveal(2), put([], aside, hand, by_them), {rest}))"),
    "Dart": ("Sorcery", "{R}", "spell(damage(2))"),
    "Boulder": ("Sorcery", "{2}{R}", "spell(damage(5))"),
    "Pebble": ("Sorcery", "{0}", "spell(damage(1))"),
    "Rock": ("Sorcery", "{0}", "spell(damage(3))"),
}
REST = "put([], aside, graveyard, count=all)"
OWN = [card(name, kind, cost, text.replace("{rest}", REST)) for name, (kind, cost, text) in CARDS.items()]


def soonest(position, never):
    """By trying every move of both players."""
    summary = position.summary()
    if summary["outcome"] != Outcome.PLAYING:
        return summary["turn"] if summary["outcome"] == Outcome.REACHED else never
    best = max if position.they_choose() else min
    return best(soonest(position.after(move), never) for move in position.moves())


def test_the_search_agrees_with_minimax_and_tells_the_worst_answer():
    turns = Counter()
    for seed in range(40):
        rng = random.Random(seed)
        hand = [rng.choice(["Hunch", "Offer", "Gift"]), rng.choice(list(CARDS))]
        rest = rng.choices(["Dart", "Boulder", "Pebble", "Rock", "Blank", "Gift"], k=5)
        deck = stacked(f"2 Mountain; {'; '.join(hand)} | {'; '.join(rest)}", cards=OWN, blanks=6)
        setup, _ = prepare(deck, goal=f"damage >= {rng.randint(2, 5)}", turns=2, versus="nobody", stacked=True)
        expected = soonest(Position(Compiled(setup).book, True, 2, ALL_CUTS, 0, fixed=True), 3)
        story = search_stack(setup, on_the_play=True)
        assert (story.turn or 3, story.proved) == (expected, True), seed
        assert not story.turn or story.steps[-1].turn == story.turn, seed
        turns[expected] += 1
    assert min(turns[turn] for turn in (1, 2, 3)) >= 3


@pytest.mark.parametrize(("buried", "turn"), [("2 Rock", 1), ("Rock; Boulder", 3), ("Rock", None)])
def test_a_search_for_two_gives_the_worse(buried, turn):
    result = solve(stacked(f"3 Mountain; Hunch | | {buried}", cards=OWN), goal="damage >= 3", turns=4)
    assert (result.turn, result.proved) == (turn, True)
    assert turn != 3 or "Cast Boulder" in " ".join(result.line)


GIFTS = {"Gift": 2, "Rock": 4, "Pebble": 2, "Blank": 3}


@cache
def wins_at_once(gifts, damage, library):
    """With a goal of 10 damage. Every spell is free, so all of them are cast, and only the opponent has a choice."""
    if damage >= 10 or not gifts or not library:
        return Fraction(damage >= 10)
    values = []
    for places in permutations(range(len(library)), min(2, len(library))):
        left = tuple(name for at, name in enumerate(library) if at not in places)
        values.append(min(holding((library[at],), gifts - 1, damage, left) for at in places))
    return sum(values) / len(values)


def holding(cards, gifts, damage, library):
    return wins_at_once(gifts + cards.count("Gift"), damage + 3 * cards.count("Rock") + cards.count("Pebble"), library)


def gifts_deck():
    return stacked("4 Rock; 2 Pebble; Gift | Gift", cards=OWN, blanks=GIFTS["Blank"])


def best_share():
    cards = list(Counter(GIFTS).elements())
    hands = list(combinations(range(len(cards)), 7))
    split = ((tuple(cards[i] for i in hand), tuple(n for i, n in enumerate(cards) if i not in hand)) for hand in hands)
    return float(sum(holding(hand, 0, 0, library) for hand, library in split) / len(hands))


def test_exact_play_takes_their_best_answer():
    result = goldfish(gifts_deck(), goal="damage >= 10", turns=1, mulligan="none", exact=True)
    assert result.by_turn[1] == pytest.approx(best_share(), abs=1e-9)


def test_the_learnt_pilots_opponent_is_not_kind(monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_PRACTICE", "0.02")
    result = goldfish(gifts_deck(), goal="damage >= 10", turns=1, mulligan="none", games=20_000)
    assert result.by_turn[1] == pytest.approx(best_share(), abs=0.015)
