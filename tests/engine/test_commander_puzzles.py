"""Commander: the command zone, partners and a full table.

Each expected turn comes from the printed cards and the rules, not from the engine.
"""

from math import comb, sqrt

import pytest
from puzzles import card, case, most, puzzles, turn

import deckwright

LEGEND = "Legendary Creature - Human"
PING = "activated(cost(self_to=graveyard), damage(1))"
OWN = [
    card("Castor", LEGEND, "{0}", "has(haste)", "6/6"),
    card("Pollux", LEGEND, "{0}", "has(haste)", "6/6"),
    card("Martyr", LEGEND, "{0}", PING, "0/1"),
    card("Zealot", LEGEND, "{0}", PING, "0/1"),
    card("Tyrant", LEGEND, "{0}", "has(haste)", "21/21"),
    card("Usurper", LEGEND, "{0}", "has(haste)", "20/20"),
    card("Gunner", LEGEND, "{0}", "triggered(enters, damage(21))", "0/1"),
    card("Duelist", LEGEND, "{0}", "has(haste); has(double_strike)", "21/21"),
    card("Idler", LEGEND, "{9}", size="1/1"),
    card("Meteor", "Sorcery", "{0}", "spell(damage(40))"),
    card("Plague", "Sorcery", "{0}", "spell(lose_life(20, each_opponent))"),
    card("Venom", "Sorcery", "{0}", "spell(poison(5))"),
    card("Effigy", "Sorcery", "{0}", "spell(create_copy(target([creature]), change=change(remove=legendary)))"),
]
TABLE = {"commander": "Idler", "players": 4}


@puzzles(
    most("each partner has its own tax", "4 Wastes", 3, 2, commander="Martyr; Zealot"),
    case("the fourth cast", "4 Wastes", "damage >= 4", 3, commander="Martyr; Zealot"),
    case("again after a sweeper", "2 Wastes", "damage >= 12", 2, commander="Castor", versus="sweeper:1"),
    case("not without the tax", "Wastes", "damage >= 12", 3, commander="Castor", versus="sweeper:1"),
    case("not while it is in play", "4 Wastes", "damage >= 22", None, commander="Gunner"),
)
def test_tax_and_partners(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("twenty-one", "Blank", "kill", 1, commander="Tyrant"),
    case("twenty is not enough", "Blank", "kill", 2, commander="Usurper"),
    case("partners do not add up", "Blank", "kill", 4, commander="Castor; Pollux"),
    case("only in combat", "Blank", "kill", None, commander="Gunner"),
    case("a copy is no commander", "Effigy", "kill", 4, commander="Castor"),
    case("a flicker does not reset it", "Plains; Cloudshift", "kill and cast [Cloudshift]", 4, commander="Castor"),
)
def test_commander_damage(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


@puzzles(
    case("each must be beaten", "Blank", "kill", 3, commander="Tyrant", players=4),
    case("commander damage is not spread", "Blank", "kill", 12, commander="Castor", players=4, turns=12),
    case("both strikes hit the same one", "Blank", "kill", 3, commander="Duelist", players=4),
    case("a spell for each", "3 Meteor", "kill", 1, **TABLE),
    case("two are too few", "2 Meteor", "kill", None, **TABLE),
    case("one is enough in a duel", "Meteor", "kill", 1, commander="Idler"),
    case("each opponent", "2 Plague", "kill", 1, **TABLE),
    case("has forty life", "Plague", "kill", None, **TABLE),
    most("damage counts for all", "3 Swamp; Exsanguinate", 3, 3, **TABLE),
    case("ten poison each", "6 Venom", "kill", 1, **TABLE),
    case("not in all", "5 Venom", "kill", None, **TABLE),
    case("we draw on turn 1", "Blank | Shock", "hand [Shock]", 1, **TABLE),
    case("but not in a duel", "Blank | Shock", "hand [Shock]", 2, commander="Idler"),
)
def test_three_opponents(stack, goal, expected, options):
    assert turn(stack, goal, cards=OWN, **options) == expected


GAMES = 5_000


def on_turn_1(library, goal, **options):
    deck = deckwright.parse_deck(f"Commander\n1 Yoshimaru, Ever Faithful\n\nDeck\n{library}", format="commander")
    return deckwright.goldfish(deck, goal=goal, games=GAMES, turns=1, jobs=1, seed=7, **options).by_turn[1]


def near(share):
    return pytest.approx(share, abs=4 * sqrt(share * (1 - share) / GAMES))


@pytest.mark.parametrize(("options", "seen"), [({}, 8), ({"players": 2}, 7), ({"players": 2, "on": "draw"}, 8)])
def test_only_a_full_table_draws_on_the_play(options, seen):
    two_or_more = 1 - sum(comb(20, n) * comb(79, seen - n) for n in (0, 1)) / comb(99, seen)
    assert on_turn_1("20 Mountain\n79 Blank", "hand [Mountain] >= 2", mulligan="none", **options) == near(two_or_more)


@pytest.mark.parametrize(("options", "full_hands"), [({}, 2), ({"players": 2, "on": "draw"}, 1)])
def test_only_a_full_table_has_a_free_mulligan(options, full_hands):
    """Eight cards on turn 1 means that seven were kept, which takes two to five lands."""
    thrown_back = 1 - sum(comb(30, n) * comb(69, 7 - n) for n in range(2, 6)) / comb(99, 7)
    share = on_turn_1("30 Mountain #card\n69 Blank #card", "hand [#card] >= 8", keep="lands", **options)
    assert share == near(1 - thrown_back**full_hands)
