"""The exact table of coloured sources, against Karsten's published minimums and against brute force."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from deckwright.draws.sources import Colours, deals

DECKS = [(40, 17), (60, 25), (80, 35), (99, 41), (60, 20), (60, 30)]
# For each of those decks: his minimum, and the exact percentage with that many sources.
TABLE = """
C      9:90.37   14:91.29   19:90.59   19:90.07   12:91.51   15:90.11
1C     9:93.00   13:91.67   18:91.63   19:92.14   11:91.03   14:91.14
2C     8:93.99   12:93.62   16:92.44   18:93.11   10:93.50   13:92.71
3C     7:94.67   10:93.08   15:94.41   16:93.07    9:95.18   12:94.02
4C     6:94.77    9:94.09   14:95.75   15:94.32    8:96.04   11:94.94
5C     6:97.24    9:96.58   12:95.30   14:95.27    7:96.34   10:95.48
CC    14:92.63   21:92.90   28:91.08   30:92.30   18:93.81   23:92.10
1CC   12:92.39   18:92.49   25:92.42   28:93.03   15:92.53   21:93.62
2CC   11:94.97   16:93.69   23:94.60   26:94.34   13:93.40   19:94.64
3CC   10:96.38   15:96.01   20:94.20   23:94.05   12:95.84   17:94.98
4CC    9:97.06   13:95.49   19:96.18   22:95.98   11:97.07   16:96.44
5CC    8:97.26   12:96.45   17:96.14   20:96.19   10:97.66   15:97.33
CCC   16:94.97   23:92.47   32:92.61   36:93.00   19:93.32   27:93.87
1CCC  14:94.68   21:95.15   29:94.40   33:94.06   17:94.92   24:93.99
2CCC  13:97.18   19:96.05   26:94.76   30:94.61   15:95.06   22:95.30
3CCC  11:95.25   17:96.10   24:95.99   28:95.99   14:97.25   20:95.76
4CCC  10:96.20   16:97.55   22:96.48   26:96.73   12:95.80   19:97.32
CCCC  17:100.00  24:93.52   34:95.84   39:94.72   20:100.00  29:96.48
1CCCC 15:96.34   22:95.24   31:95.64   36:95.63   18:96.70   26:95.24
"""
# He simulated, and in two cells fell on the wrong side of the target.
CORRECTED = {("4C", 80, 35): 13, ("4CCC", 60, 20): 13}


def test_every_cell_of_the_published_table():
    checked = 0
    for column, (size, lands) in enumerate(DECKS):
        model = Colours(size, lands, deals("london", free=size == 99), [int(size == 99)])
        for cost, *cells in map(str.split, TABLE.strip().splitlines()):
            pips = cost.count("C")
            value = pips + int(cost.rstrip("C") or 0)
            published, percent = cells[column].split(":")
            assert f"{float(100 * model.chance(int(published), pips, value)):.2f}" == percent, (cost, size, lands)
            assert model.needed(pips, value) == CORRECTED.get((cost, size, lands), int(published)), (cost, size, lands)
            checked += 1
    assert checked == 114


@pytest.mark.parametrize(
    ("sources", "pips", "value", "percent"), [(14, 1, 1, 91.2864), (19, 2, 3, 94.8198), (18, 2, 4, 97.4208)]
)
def test_finer_figures(sources, pips, value, percent):
    model = Colours(60, 25, deals("london", free=False), [0])
    assert 100 * model.chance(sources, pips, value) == pytest.approx(percent, abs=5e-5)


def brute_force(deck, rule, pips, value, draws):
    """Every hand and every set of draws. G is a source, L another land, and S a spell."""
    reached, both, enough = Fraction(1), 0, 0
    keeps = {7: range(2, 6), 6: range(2, 5), 5: range(2 if rule == "london" else 1, 5), 4: range(5)}
    for size in (7,) if rule == "none" else (7, 6, 5, 4):
        dealt = Counter(combinations(deck, size if rule == "paris" else 7))
        share, thrown = reached / dealt.total(), 0
        for seen, ways in dealt.items():
            hand = list(seen)
            spells = hand.count("S")
            for nth in range(len(hand) - size):
                hand.remove("S" if nth >= 4 - spells else "L" if "L" in hand else "G")
            if rule != "none" and size - hand.count("S") not in keeps[size]:
                thrown += share * ways
                continue
            futures = [[*hand, *more] for more in combinations((Counter(deck) - Counter(seen)).elements(), draws)]
            landed = [cards for cards in futures if len(cards) - cards.count("S") >= value]
            enough += share * ways * Fraction(len(landed), len(futures))
            both += share * ways * Fraction(sum(cards.count("G") >= pips for cards in landed), len(futures))
        reached = thrown
    return both / enough


@pytest.mark.parametrize("rule", ["london", "paris", "none"])
@pytest.mark.parametrize(("pips", "value", "first"), [(1, 1, 0), (2, 2, 1), (2, 4, 0)])
def test_against_brute_force(rule, pips, value, first):
    model = Colours(14, 7, deals(rule, free=False), [first])
    assert model.chance(3, pips, value) == brute_force("GGGLLLLSSSSSSS", rule, pips, value, value - 1 + first)


def test_a_deck_with_too_few_lands_has_no_answer():
    model = Colours(60, 3, deals("london", free=False), [0])
    assert model.chance(3, 1, 4) is None
    assert model.needed(1, 4) is None
