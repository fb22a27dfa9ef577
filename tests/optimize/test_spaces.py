"""Ranges, slots and constraints, against trying every combination."""

import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

import deckwright
from deckwright.draws.conditions import AllOf, AnyOf, AtLeast, Not, between, count_of, holds, sum_of
from deckwright.studies.optimize.climbing import climb, leaps, neighbours
from deckwright.studies.optimize.nearest import clash, nearest
from deckwright.studies.optimize.space import Constraint, Line, Space, builds, swaps_between

NAMES = "abcde"


def random_condition(rng, depth=2):
    if not depth or rng.random() < 0.3:
        return AtLeast(sum_of({name: rng.randint(1, 3) for name in rng.sample(NAMES, 2)}), rng.randint(0, 12))
    parts = (random_condition(rng, depth - 1), random_condition(rng, depth - 1))
    return rng.choice([AllOf(parts), AnyOf(parts), Not(AnyOf(parts)), Not(parts[0])])


def random_space(seed):
    rng = random.Random(seed)
    ranges = [Line(least := rng.randint(0, 1), least + rng.randint(1, 4), (name,)) for name in NAMES[:4]]
    lines = (*ranges, *(Line(2, 2, tuple(rng.sample(NAMES, 2))) for _ in range(seed % 3)))
    size = 1 + (sum(line.least for line in lines) + sum(line.most for line in lines)) // 2
    return Space({"a": 1}, lines, size, tuple(Constraint(str(n), random_condition(rng)) for n in range(seed % 4)))


def by_brute_force(space):
    found = set()
    for picks in product(*(product(line.names, range(line.least, line.most + 1)) for line in space.lines)):
        cards = sum((Counter({name: count}) for name, count in picks), Counter(space.fixed))
        if cards.total() == space.size and holds(space.condition, cards):
            found.add(frozenset(cards.items()))
    return found


@pytest.mark.parametrize("seed", range(16))
def test_a_space_holds_just_the_lists_that_meet_everything(seed):
    space = random_space(seed)
    expected, wanted = by_brute_force(space), {"a": 1, "e": space.size - 1}
    listed = [frozenset(space.cards(build).items()) for build in builds(space.every(10_000))]
    assert (set(listed), len(listed)) == (expected, len(expected))
    found = nearest(space, wanted)
    if expected:
        assert swaps_between(space.cards(found), wanted) == min(swaps_between(dict(each), wanted) for each in expected)
        for build in (found, *neighbours(space, found, 1), *neighbours(space, found, 2), *leaps(space, found)):
            assert frozenset(space.cards(build).items()) in expected
    else:
        blamed = clash(space)
        assert found is None
        assert not by_brute_force(replace(space, constraints=blamed))
        for one in blamed:
            assert by_brute_force(replace(space, constraints=tuple(c for c in blamed if c is not one)))


def test_a_climb_moves_where_no_single_swap_is_allowed():
    exactly = Constraint("", between(sum_of({"a": 1, "b": 2, "c": 3}), 20, 20))
    space = Space({}, tuple(Line(0, 10, (name,)) for name in "abc"), 10, (exactly,))
    assert climb(space, (0, 10, 0), lambda leader, rivals: max(leader, *rivals), 1) == (5, 0, 5)


def test_a_leap_crosses_an_or():
    none_or_many = Constraint("", AnyOf((between(count_of("a"), 0, 0), between(count_of("a"), 8, None))))
    assert leaps(Space({}, (Line(0, 10, ("a",)), Line(0, 10, ("b",))), 10, (none_or_many,)), (0, 10))[0] == (8, 2)


def best(text, **options):
    return deckwright.optimize(deckwright.parse_deck(text, choices=True), **{"odds": "[Lightning Bolt]", **options})


@pytest.mark.parametrize(
    ("more", "options", "bolts"),
    [
        ("", {}, 30),
        ("", {"copies": 4}, 4),
        ("", {"copies": 1}, 1),
        ("Sideboard\n1 Lightning Bolt", {"copies": 4}, 3),
        ("2 Lightning Bolt | Opt", {"copies": 1}, 0),
        ("", {"where": "[t:land] >= 50"}, 10),
        ("", {"where": ["sum(mv) <= 7", "[Lightning Bolt] != 7"]}, 6),
    ],
)
def test_limits_and_constraints_bind(more, options, bolts):
    text = f"0-30 Lightning Bolt\n0-60 Mountain\n{more}"
    if not bolts:
        with pytest.raises(deckwright.InputError, match="--copies 1 for Lightning Bolt and --copies 1 for Opt"):
            best(text, **options)
    else:
        assert best(text, **options).deck == {"Lightning Bolt": bolts, "Mountain": 60 - bolts}


@pytest.mark.parametrize(("rule", "rats"), [("any number of", 20), ("up to seven", 7)])
def test_a_card_may_set_its_own_limit(tmp_path, rule, rats):
    cards = tmp_path / "cards.toml"
    text = f"A deck can have {rule} cards named Mob."
    cards.write_text(f'[[card]]\nname = "Mob"\ntype_line = "Sorcery"\noracle_text = "{text}"\n', encoding="utf-8")
    deck = deckwright.parse_deck("0-20 Mob\n0-60 Swamp", cards=cards, choices=True)
    assert deckwright.optimize(deck, odds="[Mob]", copies=4).deck["Mob"] == rats


@pytest.mark.parametrize("size", [None, 99, 100])
def test_a_commander_is_one_of_the_hundred(size):
    text = "Commander\n1 Krenko, Mob Boss\n\nDeck\n0-1 Lightning Bolt\n0-99 Mountain"
    assert best(text, size=size).deck_size == 99


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("60 Lightning Bolt", {}, "nothing to choose"),
        ("4 Lightning Bolt\n18-24 Mountain", {}, r"60 cards: they come to at most 28 \(4 fixed cards; 24 Mountain\)"),
        ("4 Lightning Bolt\n18-24 Mountain", {"size": 20}, "at least 22"),
        ("0-60 Lightning Bolt\n20 Mountain", {"copies": 4}, "at most 24 with --copies 4"),
        ("5 Lightning Bolt\n0-60 Mountain", {"copies": 4}, "at least 5 Lightning Bolt, more than --copies 4"),
        ("0-9 Lightning Bolt\n0-60 Mountain", {"where": "[t:instant] >= 10"}, r'meets "\[t:instant\] >= 10"\n'),
        (
            "0-60 Lightning Bolt\n0-60 Mountain",
            {"where": ["[t:land] >= 30", "[mv=1]", "[Lightning Bolt] > 30"]},
            r'meets "\[t:land\] >= 30" and "\[Lightning Bolt\] > 30" together',
        ),
        ("0-9 Lightning Bolt\n0-60 Mountain", {"where": "[t:land] by turn 2"}, "cannot have a deadline"),
        ("0-9 Lightning Bolt\n0-60 Mountain", {"by": 3}, "--by cannot go with --odds"),
        ("0-9 Lightning Bolt\n0-60 Mountain", {"odds": None, "turn": 3}, "It is for --odds"),
        ("0-9 Lightning Bolt\n0-60 Mountain", {"odds": None, "mana_spent": 4, "exact": True}, "cannot go with --exact"),
        ("0-9 Lightning Bolt\n0-60 Mountain", {"odds": None, "keep": "lands", "exact": True}, "changes with the list"),
        ("0-9 Lightning Bolt\n0-400 Mountain", {"odds": None, "size": 300}, "games take 7 to 250 cards"),
        ("0-9 Lightning Blot\n0-60 Mountain", {"odds": None}, "line 1.*Lightning Blot"),
    ],
)
def test_what_cannot_be_done_is_named(text, options, words):
    with pytest.raises(deckwright.InputError, match=words):
        best(text, **options)
