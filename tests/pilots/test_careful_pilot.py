"""The careful pilot is honest, and stronger than the quick one where choices are hard."""

from deckwright import goldfish, parse_deck, read_deck
from deckwright.examples import locate

TITAN = {"goal": "cast [Primeval Titan]", "mulligan": "none", "on": "both", "turns": 3}


def test_it_stands_between_the_quick_pilot_and_the_ceiling():
    deck = read_deck(locate("example:amulet"))
    quick = goldfish(deck, pilot="quick", games=300, **TITAN)
    careful = goldfish(deck, effort=2, games=300, ceiling=True, **TITAN)
    assert quick.by_turn[3] + 0.03 < careful.by_turn[3] <= careful.ceiling.by_turn[3]


def test_it_cannot_beat_best_play_even_where_knowing_the_order_would():
    deck = parse_deck("16 Island\n14 Opt\n6 Sol Ring\n24 Blank")
    options = {"goal": "mana >= 5", "mulligan": "none", "turns": 3}
    best = goldfish(deck, exact=True, **options).by_turn[3]
    low, high = goldfish(deck, pilot="careful", effort=2, games=1_500, **options).by_turn_interval[3]
    assert low - 0.01 < best < high + 0.02


def test_its_games_do_not_depend_on_the_threads():
    deck = read_deck(locate("example:burn"))
    one, many = (goldfish(deck, effort=1, games=24, keep="lands", jobs=jobs) for jobs in (1, 3))
    assert (one.by_turn, one.positions) == (many.by_turn, many.positions)
