"""Sampled games against exact figures. The seeds are fixed, and each tolerance is about five standard errors."""

import re
from math import comb, sqrt

import pytest
from puzzles import card, stacked

import deckwright

GAMES = 20_000
RULES = ("london", "vancouver", "paris")


def play(text, goal, **options):
    options = {"games": GAMES, "turns": 1, "mulligan": "none", "jobs": 1, "seed": 7} | options
    options = {"pilot": "quick", "keep": () if options["mulligan"] == "none" else "lands"} | options
    return deckwright.goldfish(deckwright.parse_deck(text), goal=goal, **options)


def near(share):
    return pytest.approx(share, abs=5 * sqrt(share * (1 - share) / GAMES))


def between(least, most, seen, hits=24, size=60):
    return sum(comb(hits, n) * comb(size - hits, seen - n) for n in range(least, most + 1)) / comb(size, seen)


def kept_hands(rule):
    """(mulligans, cards seen, fewest lands, most lands) of the hands that the land-count policy keeps."""
    for taken in range(4):
        seen = 7 if rule == "london" else 7 - taken
        margin = (2, 2, 1, 0)[taken]
        yield taken, seen, margin, seen - margin


@pytest.mark.parametrize(("on", "extra"), [("play", 0), ("draw", 1)])
def test_without_mulligans_cards_come_at_the_hypergeometric_rate(on, extra):
    result = play("4 Memnite\n56 Blank", "cast [Memnite]", turns=4, on=on)
    assert result.mulligan_rate == 0
    for turn in range(1, 5):
        assert result.by_turn[turn] == near(between(1, 4, 6 + turn + extra, hits=4))


def test_both_seats_are_half_each():
    result = play("10 Memnite\n30 Blank", "cast [Memnite] >= 2", on="both")
    assert result.by_turn[1] == near((between(2, 7, 7, 10, 40) + between(2, 8, 8, 10, 40)) / 2)


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_deals_hands_of_its_own_size(rule):
    result, left = play("24 Mountain\n36 Shock", "kill", mulligan=rule), 1
    for taken, seen, least, most in kept_hands(rule):
        assert result.mulligans.get(taken, 0) == near(left * between(least, most, seen))
        left *= 1 - between(least, most, seen)
    assert result.mulligan_rate == near(1 - between(2, 5, 7))


@pytest.mark.parametrize("rule", RULES)
def test_a_mulligan_costs_a_card(rule):
    result = play("24 Mountain\n36 Shock", "hand [t:land or t:instant] >= 7", mulligan=rule)
    assert result.by_turn[1] == pytest.approx(1 - result.mulligan_rate)


def test_only_vancouver_scries():
    for rule in RULES:
        result = play("24 Mountain\n36 Shock", "kill", mulligan=rule, games=60, sample=60)
        for sample in result.samples:
            start = " ".join(step.text for step in sample.steps if step.turn == 0)
            assert ("Look at" in start) == (rule == "vancouver" and "Mulligan" in start), start


@pytest.mark.parametrize("pilot", ["quick", "clairvoyant"])
def test_a_mulligan_never_looks_past_the_hand(pilot):
    result = play("24 Mountain\n36 Shock", "damage >= 2", mulligan="london", pilot=pilot)
    assert result.mulligan_rate == near(1 - between(2, 5, 7))


def first_draws(deck, goal, hand, searched):
    """The first card drawn in each game that began with a given hand and searched before it drew."""
    for seed in range(4):
        for sample in play(deck, goal, turns=2, games=1000, sample=1000, seed=seed).samples:
            texts = [step.text for step in sample.steps]
            draw = next(at for at, text in enumerate(texts) if text.startswith("Draw"))
            if hand(texts[0]) and any(searched in text for text in texts[:draw]):
                yield texts[draw]


def test_the_draw_after_a_fetch_is_fair():
    # These hands leave two Mountains in a library of five. Always taking the higher or the lower copy, and not
    # shuffling, would put the other on top in none or two fifths of the games.
    deck, goal = "2 Mountain\n5 Arid Mesa\n5 Shock", "damage >= 6"
    draws = list(first_draws(deck, goal, lambda hand: "Mountain" not in hand, " for Mountain"))
    assert len(draws) > 400
    assert draws.count("Draw Mountain.") / len(draws) == pytest.approx(1 / 4, abs=0.07)


@pytest.mark.parametrize(("between_them", "share"), [("", 1), ("search([land]),", 1 / 5)])
def test_a_search_shuffles_a_known_card_away(between_them, share):
    peek = card("Peek", "Sorcery", "{0}", f"spell((look(1, take=0, rest=top), {between_them} draw, damage(1)))")
    # Every card has a name of its own, and the five that the hand leaves are as likely as each other.
    names = [f"Spell {letter}" for letter in "ABCDEFGHIJK"]
    others = [card(name, "Sorcery") for name in names]
    deck = stacked(f"Peek; {'; '.join(names[:6])} | {'; '.join(names[6:])}", cards=[peek, *others], blanks=0)
    result = deckwright.goldfish(deck, goal="damage >= 1", turns=1, games=1000, sample=1000, mulligan="none", jobs=1)
    lines = [" ".join(step.text for step in sample.steps) for sample in result.samples if sample.turn]
    same = [re.search(r"Look at (.+?)\.", line)[1] == re.search(r"Draw (.+?)\.", line)[1] for line in lines]
    assert len(same) > 500
    assert sum(same) / len(same) == pytest.approx(share, abs=0.08)
