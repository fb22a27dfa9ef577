"""Published questions, and their exact answers."""

from fractions import Fraction
from math import comb

import pytest

from deckwright import odds, parse_deck


def deck(size, *lines, **options):
    """Tagged cards of no known game, filled up to `size`."""
    rest = size - sum(int(line.split()[0]) for line in lines)
    return parse_deck("\n".join([*lines, f"{rest} Filler"]), game="other", **options)


def rounds_to(value, printed):
    return f"{value:.{len(printed.partition('.')[2])}f}" == printed


def percent_is(share, printed):
    return rounds_to(100 * share, printed)


@pytest.mark.parametrize(
    ("query", "opener", "position", "draws", "median", "within_ten"),
    [
        ("[A] and [B]", "1/231", "200/3", "41354/693", 71, "2.8035"),
        ("[#piece] >= 2", "1447/59752", "40", "1974297/59752", 39, "13.5426"),
        ('["A" or "B"] and ["C" or "D"]', "8837/537768", "140/3", "3049501/76824", 46, "9.5433"),
        ("[A] and [B] or [C] and [D]", "4651/537768", "160/3", "24924341/537768", 54, "5.5439"),
    ],
)
def test_lotts_commander_combos(query, opener, position, draws, median, within_ten):
    cards = deck(99, *(f"1 {name} #piece" for name in "ABCD"))
    result = odds(cards, query, wait=True)
    assert (result.fraction, result.mean_draws_fraction) == (Fraction(opener), Fraction(draws))
    assert result.median_draws == median - 7
    assert percent_is(result.by_draw[10], within_ten)
    from_the_top = odds(cards, query, wait=True, hand_size=0)
    assert (from_the_top.mean_draws_fraction, from_the_top.median_draws) == (Fraction(position), median)


@pytest.mark.parametrize(
    ("size", "hits", "draw", "event", "exact"),
    [
        (40, 12, 4, "= 1", "1512/3515"),
        (40, 12, 4, ">= 1", "1091/1406"),
        (40, 12, 4, "= 0", "315/1406"),
        (40, 20, 4, "= 1", "120/481"),
        (40, 10, 4, "= 1", "4060/9139"),
        (40, 10, 4, "= 0", "5481/18278"),
        (60, 19, 4, "= 1", "2132/5133"),
        (60, 19, 4, "= 0", "1066/5133"),
        (60, 19, 4, ">= 1", "4067/5133"),
        (60, 31, 4, ">= 1", "5332/5605"),
        (60, 3, 4, ">= 2", "17/1711"),
        (60, 26, 4, ">= 3", "6890/32509"),
        (60, 34, 4, ">= 1", "94537/97527"),
        (60, 34, 4, ">= 2", "25619/32509"),
        (60, 34, 4, ">= 3", "13464/32509"),
        (60, 12, 4, ">= 1", "19537/32509"),
        (60, 17, 4, ">= 1", "72845/97527"),
        (60, 12, 4, ">= 2", "28501/162545"),
        (60, 23, 4, "= 4", "1771/97527"),
        (60, 23, 4, ">= 3", "24794/162545"),
        (60, 6, 4, ">= 1", "57128/162545"),
        (52, 5, 2, ">= 1", "245/1326"),
        (60, 3, 1, ">= 1", "1/20"),
        (40, 12, 1, ">= 1", "3/10"),
    ],
)
def test_flesh_and_blood_hands(size, hits, draw, event, exact):
    assert odds(deck(size, f"{hits} Hit"), f"[Hit] {event}", draw=draw).fraction == Fraction(exact)


def test_exactly_stands_beside_at_least():
    (count,) = odds(deck(60, "12 Hit"), "[Hit] >= 2", draw=4).counts
    assert percent_is(count.exactly[2], "15.27")
    assert percent_is(count.at_least[2], "17.5342")
    (count,) = odds(deck(52, "5 Hit"), "[Hit]", draw=2).counts
    assert percent_is(count.exactly[1], "17.72")
    assert count.at_most[0] + count.at_least[1] == pytest.approx(1)


def test_ten_blues_give_exactly_one_most_often():
    result = odds(deck(40, "12 Blue"), "[Blue] = 1", draw=4, copies="[Blue]")
    assert (result.best_copies, result.copies_now) == (10, 12)
    assert [f"{100 * result.by_copies[n]:.3f}" for n in (9, 10, 11)] == ["44.266", "44.425", "43.981"]


def test_fusion_needs_both_halves():
    result = odds(deck(60, "17 Enabler", "12 Consumer"), "[Enabler] and [Consumer]", draw=4)
    assert percent_is(result.probability, "41.24")


def test_the_mean_defence_of_a_card_and_of_a_hand():
    cards = parse_deck("17 Sink Below (blue)\n37 Sink Below (yellow)\n6 Energy Potion (blue)", game="fab")
    assert odds(cards, "sum(defense) >= 9").counts[0].mean == pytest.approx(29 / 3)
    assert odds(cards, "sum(defense) >= 3", draw=1).counts[0].mean == pytest.approx(145 / 60)
    assert odds(cards, "[-defense>=3] = 4").fraction == Fraction(1771, 97527)


FOUR_OF = ((60, "4 Key"), "[Key]")
COMBO = ((60, "8 A", "8 B", "20 Ground"), "[A] and [B] and [Ground] >= 2")
TWO_LANDS = "([Mine] and [Plant] or [Mine] and [Tower] or [Plant] and [Tower])"
TRON = (
    (60, "4 Mine", "4 Plant", "4 Tower", "4 Map", "4 Scrying", "8 Chromatic", "8 Payoff"),
    f"[Payoff] and ([Mine] and [Plant] and [Tower] or {TWO_LANDS} and ([Map] or [Chromatic] and [Scrying]))",
)


@pytest.mark.parametrize(
    ("case", "rule", "by_floor", "mean_hand"),
    [
        (FOUR_OF, "london", {7: "39.95", 6: "63.94", 5: "78.35", 4: "87.00", 3: "92.19", 1: "97.18"}, None),
        (FOUR_OF, "vancouver", {7: "39.95", 6: "61.06", 5: "72.76", 4: "79.48"}, None),
        (COMBO, "london", {7: "26.278", 6: "45.651", 5: "59.933", 4: "70.462"}, "5.319"),
        (COMBO, "vancouver", {7: "26.278", 6: "38.486", 5: "43.553", 4: "44.961"}, "5.083"),
        (TRON, "london", {7: "9.636", 6: "18.344", 5: "26.213"}, "4.542"),
        (TRON, "vancouver", {7: "9.636", 6: "14.106", 5: "15.748", 4: "16.102"}, "4.395"),
    ],
)
def test_mulligan_until_you_have_it(case, rule, by_floor, mean_hand):
    lines, query = case
    for floor, printed in by_floor.items():
        assert percent_is(odds(deck(*lines), query, mulligan=rule, down_to=floor).probability, printed)
    if mean_hand:
        assert rounds_to(odds(deck(*lines), query, mulligan=rule, down_to=4).mean_hand_size, mean_hand)


def test_tron_on_four_cards_has_no_room_for_the_five_card_keep():
    """The published model judges four sevens before bottoming, and so counts a keep that needs five cards."""
    lines, query = TRON
    tron = deck(*lines)
    assert percent_is(odds(tron, query, mulligan="london", free=1, down_to=5).probability, "33.323")
    three_sevens = odds(tron, query, mulligan="london", down_to=5).fraction
    fits_in_four = odds(tron, query.replace(" or [Chromatic] and [Scrying]", "")).fraction
    assert odds(tron, query, mulligan="london", down_to=4).fraction == three_sevens + (1 - three_sevens) * fits_in_four


@pytest.mark.parametrize(("draw", "printed"), [(7, "4.707"), (9, "9.574"), (10, "12.590")])
def test_natural_tron(draw, printed):
    assert percent_is(odds(deck(*TRON[0]), "[Mine] and [Plant] and [Tower]", draw=draw).probability, printed)


# Deck, lands; lands 2 to 5 on time, on the draw and on the play; mean hand; the fourth on time with London mulligans.
LAND_DROPS = """
60 17  96.8 95.6  77.2 69.1  51.1 41.0  28.8 20.8  6.46  48.30
60 18  97.7 96.8  80.7 73.0  56.3 45.9  33.8 24.9  6.53  53.02
60 19  98.4 97.7  83.8 76.5  61.2 50.6  39.0 29.2  6.59  57.55
60 20  98.9 98.3  86.4 79.6  65.8 55.2  44.1 33.7  6.65  61.85
60 21  99.2 98.8  88.6 82.3  70.0 59.6  49.3 38.3  6.70  65.91
60 22  99.5 99.2  90.5 84.7  73.9 63.7  54.3 43.0  6.74  69.73
60 23  99.6 99.4  92.1 86.8  77.4 67.7  59.1 47.6  6.77  73.28
60 24  99.8 99.6  93.5 88.7  80.6 71.3  63.8 52.2  6.80  76.57
60 25  99.8 99.7  94.6 90.4  83.5 74.7  68.2 56.7  6.83  79.60
60 26  99.9 99.8  95.6 91.8  86.0 77.9  72.3 61.1  6.84  82.37
60 27  99.9 99.8  96.4 93.1  88.3 80.8  76.0 65.3  6.86  84.87
60 28  99.9 99.9  97.1 94.2  90.2 83.4  79.5 69.2  6.87  87.13
40 16  99.8 99.7  94.0 89.2  81.3 71.7  64.0 51.8  6.82  77.06
40 17  99.9 99.8  95.6 91.6  85.6 77.0  70.9 59.0  6.85  81.71
40 18  99.9 99.9  96.9 93.6  89.2 81.6  77.1 65.8  6.87  85.70
"""


@pytest.mark.parametrize("row", LAND_DROPS.strip().splitlines(), ids=lambda row: row[:5])
def test_karstens_land_drops(row):
    size, lands, *drops, mean_hand, london = row.split()
    cards = parse_deck(f"{lands} Mountain\n{int(size) - int(lands)} Blank")
    keep = ["2 <= [t:land] <= 5", "6: 2 <= [t:land] <= 4"]
    vancouver = {"mulligan": "vancouver", "keep": [*keep, "5: 1 <= [t:land] <= 4"], "down_to": 4}
    results = [
        odds(cards, f"[t:land] >= {turn}", turn=turn, on=on, **vancouver)
        for turn in (2, 3, 4, 5)
        for on in ("draw", "play")
    ]
    assert [f"{100 * result.probability:.1f}" for result in results] == drops
    assert rounds_to(results[0].mean_hand_size, mean_hand)
    result = odds(cards, "[t:land] >= 4", turn=4, on="both", keep=keep, prefer="5: [t:land] <= 3", down_to=4)
    assert percent_is(result.probability, london)


@pytest.mark.parametrize(
    ("hits", "shares", "mean"),
    [
        (20, ["7.24", "25.56", "67.20"], "1.5996"),
        (22, ["5.16", "21.28", "73.56"], "1.6840"),
        (24, ["3.60", "17.29", "79.11"], "1.7550"),
        (26, ["2.46", "13.70", "83.85"], "1.8139"),
        (28, ["1.63", "10.56", "87.81"], "1.8617"),
        (30, ["1.05", "7.91", "91.04"], "1.8998"),
    ],
)
def test_collected_company(hits, shares, mean):
    result = odds(deck(60, f"{hits} Hit", "4 Company"), "[Hit]", gone="Company", draw=6, take=2)
    assert [f"{100 * share:.2f}" for share in result.taken.values()] == shares
    assert rounds_to(result.mean_taken, mean)


def test_collected_company_takes_the_dearest_two():
    cards = parse_deck("4 Llanowar Elves\n8 Tarmogoyf\n14 Eternal Witness\n4 Primeval Titan\n30 Forest")
    result = odds(cards, "[t:creature mv<=3]", gone="Forest", draw=6, take=2, best="mv")
    assert rounds_to(result.mean_best, "4.7567")


def test_multiplayer_commander_draws_on_turn_one():
    cards = parse_deck("37 Forest\n62 Blank", format="commander")
    many, two = odds(cards, "[t:land] >= 3", turn=3), odds(cards, "[t:land] >= 3", turn=3, players=2)
    assert (many.cards_seen, two.cards_seen) == (10, 9)
    assert percent_is(many.probability, "80.04")
    assert percent_is(two.probability, "72.68")


def test_a_card_that_is_named_and_tagged_counts_once():
    result = odds(deck(40, "3 Ash #trap"), "not [Ash] and not [#trap]", draw=5)
    assert result.fraction == Fraction(1309, 1976)


def test_one_card_meets_two_groups_unless_they_are_distinct():
    cards = deck(40, "3 One #a", "3 Two #b", "3 Both #a #b")
    assert odds(cards, "[#a] and [#b]", draw=5).fraction == Fraction(90469, 219336)
    assert odds(cards, "distinct([#a], [#b])", draw=5).fraction == Fraction(4917, 18278)


def test_a_card_on_the_bottom_is_drawn_last():
    cards = deck(40, "1 Key")
    assert [odds(cards, "[Key]", bottom="Key", draw=draw).fraction for draw in (7, 39, 40)] == [0, 0, 1]


def test_the_seventh_london_mulligan_leaves_an_empty_hand():
    result = odds(deck(60, "4 Key"), "[Key]", keep="[Key] >= 5", down_to=0)
    assert (result.fraction, result.mean_hand_size, result.hands[-1].size, result.hands[-1].kept) == (0, 0, 0, 1)
    later = odds(deck(60, "4 Key"), "[Key]", keep="[Key] >= 5", down_to=0, turn=3)
    assert later.fraction == 1 - Fraction(comb(56, 2), comb(60, 2))
