"""Profiles against every hand of a small deck, and against figures worked out by hand."""

from dataclasses import FrozenInstanceError
from fractions import Fraction
from itertools import combinations, permutations
from math import comb

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import deckwright
from deckwright import InputError, parse_deck, profile
from deckwright.draws.paying import chance_to_pay

MAGIC = """
2 Mountain
1 Shatterskull Smashing #burn
2 Lightning Bolt #burn
1 Boros Charm #burn
1 Goblin Guide
1 Tarmogoyf
1 Blank #spare
1 No Such Card #spare
"""
# Cost, pitch and defence, as printed.
FAB = {
    "2 Snatch (red)": (0, 1, 2),
    "2 Adrenaline Rush (yellow)": (2, 2, 2),
    "2 Act of Glory (blue)": (4, 3, 3),
    "1 10,000 Year Reunion (red)": (8, 1, 3),
    "1 A Moment's Peace (blue)": (None, 3, 2),
    "1 A Drop in the Ocean (blue)": (0, 3, 0),
    "1 Blank": (None, 0, 0),
}
OWN = """
[[card]]
name = "Sky Bear"
mana_cost = "{1}{G}"
type_line = "Creature — Bear"
power = "3"
toughness = "2"
oracle_text = "Flying, ward {2}\\nOther creatures you control have trample.\\nGrowl — {T}: You gain 1 life."
"""


def assert_spread(spread, totals):
    assert max(totals) in spread.exactly
    for amount in spread.exactly:
        assert spread.exactly[amount] == sum(total == amount for total in totals) / len(totals)
        assert spread.at_least[amount] == sum(total >= amount for total in totals) / len(totals)
        assert spread.at_most[amount] == sum(total <= amount for total in totals) / len(totals)
    assert spread.mean == sum(totals) / len(totals)


def pays(hand, places):
    costs = [hand[place][0] for place in places]
    return None not in costs and sum(costs) <= sum(card[1] for at, card in enumerate(hand) if at not in places)


def most_played(hand):
    places = range(len(hand))
    return max(size for size in range(len(hand) + 1) for chosen in combinations(places, size) if pays(hand, chosen))


def pays_for_each(hand):
    return all(pays(hand, [place]) for place, card in enumerate(hand) if card[0] is not None)


def copies(result, kind):
    return {name: group.copies for name, group in result.groups[kind].items()}


@pytest.mark.parametrize(
    ("text", "game"), [(MAGIC, "magic"), ("\n".join(FAB), "fab"), ("3 Elsa #ink #draw\n2 Olaf #ink\n4 Anna", "lorcana")]
)
def test_every_group_agrees_with_every_hand(text, game):
    deck = parse_deck(text, game=game)
    result = profile(deck)
    hands = list(combinations(deck.order, result.hand_size))
    groups = [group for kind in result.groups.values() for group in kind.values()]
    assert len(groups) >= 5
    for group in groups:
        assert group.copies == sum(name in group.cards for name in deck.order)
        assert_spread(group, [sum(name in group.cards for name in hand) for hand in hands])


def test_magic_cards_fall_in_the_right_groups():
    result = profile(parse_deck(MAGIC))
    assert copies(result, "mana_value") == {"1": 3, "2": 3}
    assert copies(result, "type") == {"land": 3, "instant": 3, "creature": 2, "sorcery": 1}
    assert copies(result, "color") == {"white": 1, "red": 5, "green": 1, "multicolour": 1}
    assert copies(result, "keyword") == {"haste": 1}
    assert copies(result, "tag") == {"burn": 4, "spare": 2}
    assert (result.mean_cost, result.unknown, result.all_keywords) == (1.5, {"No Such Card": 1}, False)
    notes = "\n".join(result.assumptions)
    for note in ("a land and as a spell: Shatterskull", "X as 0: Shatterskull", "mana cost: Tarmogoyf", "no data"):
        assert note in notes


def test_groups_are_those_of_the_query_language():
    deck = parse_deck(MAGIC, cut=["No Such Card"])
    groups = profile(deck).groups
    for kind, field in (("type", "t:"), ("keyword", "kw:"), ("tag", "#")):
        for name, group in groups[kind].items():
            assert group.at_least[2] == deckwright.odds(deck, f"[{field}{name}] >= 2").probability


def test_keywords_come_from_rules_text_where_every_card_has_it(tmp_path):
    (tmp_path / "own.toml").write_text(OWN, encoding="utf-8")
    whole, mixed = (parse_deck(f"8 Sky Bear\n{more}", cards=tmp_path / "own.toml") for more in ("", "1 Goblin Guide"))
    assert copies(profile(whole), "keyword") == {"flying": 8, "ward": 8}
    # A keyword that one deck cannot show must not seem to have been lost.
    compared = profile(mixed, before=whole)
    assert "ward" not in compared.before.groups["keyword"]
    assert not compared.all_keywords


@pytest.mark.parametrize(("players", "skipped"), [(2, {"play": 1, "draw": 0}), (4, {"play": 0, "draw": 0})])
def test_land_drops_agree_with_every_order(players, skipped):
    drops = profile(parse_deck("3 Mountain\n4 Opt"), hand_size=2, players=players).land_drops
    orders = set(permutations([1] * 3 + [0] * 4))
    for seat, skip in skipped.items():
        assert list(drops[seat]) == list(range(1, 6 + skip))  # until the library runs out
        for last, chance in drops[seat].items():
            made = sum(all(sum(o[: 2 + turn - skip]) >= turn for turn in range(1, last + 1)) for o in orders)
            assert chance == made / len(orders)


@pytest.mark.parametrize(
    ("name", "damage_and_mana"),
    [
        ("Lightning Bolt", (3, 1)),
        ("Lightning Helix", (3, 2)),
        ("Boros Charm", (4, 2)),
        ("Galvanic Blast", (2, 1)),
        ("Burst Lightning", (2, 1)),
        ("Bump in the Night", (3, 1)),
        ("Rift Bolt", (3, 3)),
        ("Viashino Pyromancer", (2, 2)),
        ("Firebrand Archer", None),
        ("Seal of Fire", None),
        ("Fiery Impulse", None),
        ("Thoughtseize", None),
    ],
)
def test_damage_is_what_one_casting_is_sure_to_deal(name, damage_and_mana):
    result = profile(parse_deck(f"7 {name}"))
    card = result.rates["damage"].cards.get(name)
    assert not result.unknown
    assert (card and (card.amount, card.mana)) == damage_and_mana


def test_damage_that_needs_an_opposing_permanent_is_named():
    notes = profile(parse_deck("4 Searing Blaze\n4 Lightning Bolt")).assumptions
    assert any("no permanent to target" in note and note.endswith(": Searing Blaze.") for note in notes)


def test_rates_weigh_every_copy():
    text = "4 Lightning Bolt\n1 Fireblast\n2 Goblin Guide\n1 Memnite\n1 Tarmogoyf\n1 Walking Ballista\n1 Seal of Fire"
    result = profile(parse_deck(text))
    damage, power = result.rates["damage"], result.rates["power"]
    assert (damage.amount, damage.mana, damage.per_mana) == (16, 10, 1.6)
    assert (list(power.cards), power.per_mana) == (["Memnite", "Goblin Guide"], 2.5)
    assert any(note.startswith("Left out of damage") and "Seal of Fire" in note for note in result.assumptions)
    assert profile(parse_deck("7 Memnite")).rates["power"].per_mana is None


@pytest.mark.parametrize("size", [1, 4, 5])
def test_flesh_and_blood_totals_agree_with_every_hand(size):
    result = profile(parse_deck("\n".join(FAB)), hand_size=size)
    cards = [card for line, card in FAB.items() for _ in range(int(line[0]))]
    hands = list(combinations(cards, size))
    assert_spread(result.totals["resources"], [sum(card[1] for card in hand) for hand in hands])
    assert_spread(result.totals["defense"], [sum(card[2] for card in hand) for hand in hands])
    assert_spread(result.totals["playable"], list(map(most_played, hands)))
    assert result.pays_for_each == sum(map(pays_for_each, hands)) / len(hands)


def test_flesh_and_blood_cards_fall_in_the_right_groups():
    result = profile(parse_deck("Hero: Katsu\n" + "\n".join(FAB)))
    assert copies(result, "pitch") == {"red": 3, "yellow": 2, "blue": 4}
    assert {cost: n for cost, n in copies(result, "cost").items() if n} == {"0": 3, "2": 2, "4": 2, "8": 1, "none": 1}
    assert copies(result, "type") == {"attack action": 4, "instant": 3, "block": 1, "non-attack action": 1}
    assert (copies(result, "trait"), copies(result, "keyword")["suspense"]) == ({"aura": 3}, 2)
    assert result.mean_cost == 20 / 8


@settings(max_examples=60, deadline=None)
@given(st.lists(st.tuples(st.none() | st.integers(0, 6), st.integers(0, 3)), min_size=4, max_size=8), st.integers(1, 4))
def test_paying_agrees_with_trying_every_way_to_pitch(cards, size):
    kinds, hands = {card: cards.count(card) for card in cards}, list(combinations(cards, size))
    most = list(map(most_played, hands))
    for played in range(1, size + 1):
        assert chance_to_pay(kinds, size, played) == Fraction(sum(n >= played for n in most), len(hands))
    assert chance_to_pay(kinds, size, None) == Fraction(sum(map(pays_for_each, hands)), len(hands))


def test_twelve_blues_in_forty():
    blue = profile(parse_deck("12 Sink Below (blue)\n28 Snatch (red)")).groups["pitch"]["blue"]
    assert (blue.exactly[1], blue.at_least[1]) == (1512 / 3515, 1091 / 1406)


def test_a_comparison_has_the_same_groups_on_both_sides():
    text = "20 Mountain\n36 Lightning Bolt\n4 Goblin Guide #fast"
    result = profile(parse_deck(text, cut=["4 Goblin Guide"], add=["4 Fireblast"]), before=parse_deck(text))
    assert result.changes == {"Fireblast": 4, "Goblin Guide": -4}
    for kind, groups in result.groups.items():
        assert groups.keys() == result.before.groups[kind].keys()
    assert result.groups["tag"]["fast"].at_least[1] == 0
    assert result.before.groups["tag"]["fast"].exactly[0] == comb(56, 7) / comb(60, 7)
    with pytest.raises(FrozenInstanceError):
        result.before = None


def test_what_cannot_be_profiled_is_refused():
    deck = parse_deck("60 Mountain")
    with pytest.raises(InputError, match="fewer than an opening hand"):
        profile(parse_deck("3 Mountain"))
    with pytest.raises(InputError, match="cannot be compared"):
        profile(deck, before=parse_deck("40 Snatch (red)"))
    with pytest.raises(InputError, match="from 1 to 20"):
        profile(deck, hand_size=0)
    with pytest.raises(ValueError, match="abilities=False"):
        profile(parse_deck("60 Mountain", abilities=False))
    with pytest.raises(TypeError):
        profile("burn.txt")
