"""The sampled figures, against `odds`, the exact table, and best play worked out over every draw."""

from fractions import Fraction
from functools import cache
from itertools import product
from math import comb, prod

import pytest
from mana_decks import deck, near, prize, study

import deckwright


def odds(listed, query, **options):
    return deckwright.odds(listed, query, **options).fraction


@pytest.mark.parametrize("on", ["play", "draw", "both"])
@pytest.mark.parametrize(
    ("cost", "turn", "colours"),
    [
        ("{W}", 1, "[Plains]"),
        ("{W}{W}", 2, "[Plains] >= 2"),
        ("{1}{W}{U}", 3, "[Plains] and [Island]"),
        ("{2}{W}{U}{U}", 5, "[Plains] and [Island] >= 2"),
        ("{W/U}{W/U}{B}", 3, "[t:plains or t:island] >= 2 and [Swamp]"),
    ],
)
def test_basic_lands_agree_with_odds(cost, turn, colours, on):
    listed = deck("10 Plains; 9 Island; 5 Swamp", cost)
    spell = study(listed, on=on, turns=1).spells["Prize"]
    lands = odds(listed, f"[t:land] >= {turn}", turn=turn, on=on)
    exact = odds(listed, f"[t:land] >= {turn} and {colours}", turn=turn, on=on)
    assert spell.turn == turn
    assert spell.on_curve == near(exact)
    assert spell.too_few_lands == near(1 - lands)
    assert spell.wrong_colors == near(lands - exact)
    assert spell.tapped_lands == 0
    assert spell.given_lands == near(exact / lands, 4000 * lands)


def test_intervals_hold_the_exact_figure_about_as_often_as_they_claim():
    listed = deck("12 Plains; 12 Island", "{1}{W}{W}")
    exact = odds(listed, "[t:land] >= 3 and [Plains] >= 2", turn=3)
    intervals = [study(listed, games=300, turns=1, seed=seed).spells["Prize"].on_curve_interval for seed in range(30)]
    assert sum(low <= exact <= high for low, high in intervals) >= 25
    assert max(high - low for low, high in intervals) < 0.12


def test_the_delay_is_the_sum_of_the_chances_of_being_late():
    listed = deck("20 Plains", "{2}{W}")
    late = [1 - odds(listed, "[Plains] >= 3", turn=turn) for turn in range(3, 9)]
    spell = study(listed, turns=8, games=20000).spells["Prize"]
    assert spell.delay == pytest.approx(float(sum(late)), abs=0.05)
    assert spell.delay_interval[0] < spell.delay < spell.delay_interval[1] < spell.delay + 0.05
    assert spell.unpaid == near(late[-1], 20000)


@pytest.mark.parametrize(
    ("lines", "size", "cost", "players", "percent"),
    [
        ("18 Plains; 7 Island", 60, "{1}{W}{W}", 2, 92.49),
        ("14 Plains; 11 Island", 60, "{W}", 2, 91.29),
        ("36 Plains; 5 Island", 99, "{W}{W}{W}", 4, 93.00),
    ],
)
def test_london_games_agree_with_the_published_table(lines, size, cost, players, percent):
    result = study(deck(lines, cost, size=size), mulligan="london", players=players, games=20000, turns=1)
    assert result.spells["Prize"].given_lands == near(percent / 100, 16000)
    assert result.sources["W"].chance == pytest.approx(percent / 100, abs=5e-5)
    assert result.sources["W"].needed == result.sources["W"].held


def test_vancouver_scries_for_the_land():
    # Karsten's land drops for 17 lands in 60: three by turn 3 on the play.
    vancouver, paris = (
        prize("17 Plains", "{3}", mulligan=rule, games=20000, turns=1) for rule in ("vancouver", "paris")
    )
    assert vancouver.on_curve == near(0.691, 20000)
    assert paris.on_curve < vancouver.on_curve - 0.01


def test_a_mana_creature_helps_from_its_second_turn_unless_it_is_killed():
    listed = deck("12 Forest; 12 Llanowar Elves", "{2}")
    with_elves = odds(listed, "[Forest] >= 2 by turn 2 or ([Forest] and [Llanowar Elves]) by turn 1")
    assert study(listed).spells["Prize"].on_curve == near(with_elves)
    assert study(listed, versus="removal").spells["Prize"].on_curve == near(odds(listed, "[Forest] >= 2", turn=2))


@pytest.mark.parametrize(
    ("lines", "cost", "query"),
    [
        ("12 Swamp; 12 Dark Ritual", "{B}{B}", "[Swamp] >= 2 or [Swamp] and [Dark Ritual]"),
        ("12 Plains; 12 Sol Ring", "{2}", "[Plains] >= 2 or [Plains] and [Sol Ring]"),
        ("12 Swamp; 12 Lotus Petal", "{W}", "[Lotus Petal]"),
        ("12 Swamp; 12 Lion's Eye Diamond", "{B}", "[Swamp]"),
        ("20 Swamp; 8 Azorius Signet", "{2}{W}", "[Swamp] >= 3 and [Azorius Signet] by turn 2 or "
         "([Swamp] >= 2 and [Azorius Signet]) by turn 2"),
        ("20 Forest; 8 Rampant Growth; 1 Plains", "{2}{W}", "([Forest] and [t:land] >= 2 and [Rampant Growth]) by "
         "turn 2 or [Plains] and [t:land] >= 3"),
    ],
)  # fmt: skip
def test_rocks_rituals_and_land_searches(lines, cost, query):
    listed = deck(lines, cost)
    spell = study(listed, turns=1).spells["Prize"]
    assert spell.on_curve == near(odds(listed, query, turn=spell.turn))


@pytest.mark.parametrize(
    ("lines", "cost", "query"),
    [
        ("12 Gaea's Cradle; 12 Ornithopter", "{G}", "[Gaea's Cradle] and [Ornithopter]"),
        ("12 Swamp; 12 Springleaf Drum; 12 Memnite", "{W}", "[Swamp] and [Springleaf Drum] and [Memnite]"),
        ("4 Mox Opal; 30 Ornithopter", "{U}", "[Mox Opal] and [Ornithopter] >= 2"),
    ],
)
def test_cheap_permanents_are_cast_when_the_mana_counts_them(lines, cost, query):
    listed = deck(lines, cost)
    assert study(listed, turns=1).spells["Prize"].on_curve == near(odds(listed, query, turn=1))


def test_affinity_counts_artifacts_that_give_no_mana():
    listed = deck("4 Frogmite; 12 Ornithopter; 12 Swamp")
    result = study(listed, games=2000)
    assert result.spells["Frogmite"].on_curve == near(odds(listed, "[t:land or mv=0 t:artifact] >= 4", turn=4), 2000)
    assert "Cast only because other cards count or tap them: Ornithopter." in result.assumptions


def test_a_deck_with_very_few_lands_keeps_a_hand_with_one():
    for lands, least in ((12, 1), (16, 2)):
        listed = deck(f"{lands} Forest", "{G}")
        kept = odds(listed, f"[Forest] >= {least} and [Forest] <= 5", draw=7)
        assert study(listed, mulligan="london", turns=1).mulligan_rate == near(1 - kept)


# What each land may be played as: its colours, and whether it enters tapped.
LANDS = {
    "Plains": [("W", False)],
    "Island": [("U", False)],
    "Coastal Tower": [("WU", True)],
    "Hengegate Pathway": [("W", False), ("U", False)],
}


def best_play(counts, size, pips, turn):
    """The chance of paying on time for a player who chooses best and sees no hidden card."""
    ways = list(LANDS.values())

    @cache
    def value(hand, library, board, now):
        options = [(hand, board, board)]
        for kind in (kind for kind in range(len(ways)) if hand[kind]):
            rest = tuple(n - (other == kind) for other, n in enumerate(hand))
            for colours, tapped in ways[kind]:
                after = tuple(sorted((*board, colours)))
                options.append((rest, after, board if tapped else after))
        if now == turn:
            made = (mana for _, _, usable in options if len(usable) >= turn for mana in product(*usable))
            return any(all(mana.count(pip) >= pips.count(pip) for pip in pips) for mana in made)
        return max(
            sum(
                Fraction(n, sum(library)) * value(moved(rest, kind, 1), moved(library, kind, -1), after, now + 1)
                for kind, n in enumerate(library)
                if n
            )
            for rest, after, _ in options
        )

    def moved(cards, kind, by):
        return tuple(n + by * (other == kind) for other, n in enumerate(cards))

    whole = (*counts, size - sum(counts))
    return sum(
        Fraction(prod(map(comb, whole, hand)), comb(size, 7))
        * value(hand, tuple(n - held for n, held in zip(whole, hand, strict=True)), (), 1)
        for hand in product(*(range(min(n, 7) + 1) for n in whole))
        if sum(hand) == 7
    )


@pytest.mark.parametrize(
    ("counts", "cost", "pips", "turn"),
    [((3, 3, 6, 0), "{1}{W}{W}", "WW", 3), ((4, 2, 3, 3), "{W}{U}{U}", "WUU", 3), ((4, 4, 0, 4), "{W}{U}", "WU", 2)],
)
def test_lands_are_played_as_well_as_can_be_without_seeing_the_library(counts, cost, pips, turn):
    lines = "; ".join(f"{n} {name}" for n, name in zip(counts, LANDS, strict=True) if n)
    assert prize(lines, cost, size=40, games=60000, turns=1).on_curve == near(best_play(counts, 40, pips, turn), 60000)


def test_other_spells_change_nothing():
    lands = "6 Plains; 6 Island; 4 Glacial Fortress; 4 Coastal Tower; 4 Steam Vents"
    others = ("20 Opt; 15 Counterspell", "35 Goblin Guide", "35 Blank")
    first, *rest = (prize(f"{lands}; {spells}", "{1}{W}{W}", mulligan="london", games=1000) for spells in others)
    assert rest == [first, first]
    assert first.on_curve + first.too_few_lands + first.wrong_colors + first.tapped_lands == pytest.approx(1)


def test_the_result_depends_on_the_seed_and_not_on_the_cores():
    listed = deck("8 Plains; 8 Island; 4 Flooded Strand; 4 Coastal Tower; 4 Mind Stone; 9 Counterspell", "{2}{W}{W}")
    one, three, other = (
        study(listed, swaps=2, games=2500, turns=4, **o) for o in ({"jobs": 1}, {"jobs": 3}, {"seed": 2})
    )
    assert one.swaps
    assert one == three
    assert one.spells != other.spells
