"""Published and exactly computed figures for riffles, matches, Swiss rounds and an equilibrium."""

import pytest

from deckwright import event, match, meta, shuffle

# Bayer and Diaconis (1992) give 25, 32 and 52 cards to three places. Each row starts at 4 riffles.
RIFFLES = {
    25: "0.775 0.437 0.231 0.114 0.056",
    32: "0.929 0.597 0.322 0.164 0.084",
    40: "0.9909 0.7688 0.4440 0.2230 0.1153 0.0582 0.0292 0.0146 0.0073 0.0036 0.0018",
    52: "1.0000 0.9237 0.6135 0.3341 0.1672 0.0854 0.0429 0.0215 0.0108 0.0054 0.0027",
    60: "1.0000 0.9764 0.7132 0.4062 0.2069 0.1052 0.0530 0.0266 0.0133 0.0066 0.0033",
    80: "1.0000 0.9998 0.9041 0.5887 0.3176 0.1593 0.0810 0.0407 0.0204 0.0102 0.0051",
    99: "1.0000 1.0000 0.9801 0.7401 0.4260 0.2200 0.1115 0.0556 0.0277 0.0138 0.0069",
    100: "1.0000 1.0000 0.9815 0.7473 0.4288 0.2239 0.1122 0.0566 0.0284 0.0142 0.0071",
}
# Percentages: best of three and five, then at least 5-1, 7-1, 13-2 and 12-4.
SERIES = {
    0.50: (50.000, 50.000, 10.938, 3.516, 0.369, 3.841),
    0.55: (57.475, 59.313, 16.357, 6.318, 1.065, 8.531),
    0.60: (64.800, 68.256, 23.328, 10.638, 2.711, 16.657),
    0.65: (71.825, 76.483, 31.908, 16.913, 6.173, 28.921),
    0.70: (78.400, 83.692, 42.017, 25.530, 12.683, 44.990),
}
# Frank Karsten's tournament simulator: share and matchups. Then the rate against the field, and the chance of 8-0.
KARSTEN = {
    "Gruul Adventures": (21, (50, 55, 43, 58, 56, 43, 56), 52.80, 0.5367),
    "Dimir Rogues": (12, (45, 50, 48, 66, 48, 65, 49), 50.40, 0.3984),
    "Mono-Green Food": (15, (57, 52, 50, 45, 56, 52, 55), 53.08, 0.6266),
    "Temur Adventures": (13, (42, 34, 55, 50, 57, 29, 56), 49.32, 0.3136),
    "Dimir Control": (10, (44, 52, 44, 43, 50, 44, 58), 49.35, 0.3032),
    "Selesnya Adventures": (1, (57, 35, 48, 71, 56, 50, 58), 54.94, 0.7615),
    "Other": (28, (44, 51, 45, 44, 42, 42, 50), 46.45, 0.2050),
}
HANDS = {"Rock": {"Scissors": 1}, "Paper": {"Rock": 1}, "Scissors": {"Paper": 1}}


@pytest.mark.parametrize("size", RIFFLES)
def test_riffle_distances(size):
    distance = shuffle(size).distance
    for riffles, figure in enumerate(RIFFLES[size].split(), 4):
        assert f"{distance[riffles]:.{len(figure) - 2}f}" == figure


def test_enough_riffles():
    assert [shuffle(size).enough for size in (40, 52, 60, 80, 99)] == [6, 7, 7, 8, 8]
    assert shuffle(52, below="5%").enough == 10


@pytest.mark.parametrize("rate", SERIES)
def test_matches_and_records(rate):
    found = [match(rate, best_of=games).win_rate for games in (3, 5)]
    found += [event(rate, rounds=won + lost).at_least[won] for won, lost in ((5, 1), (7, 1), (13, 2), (12, 4))]
    assert [100 * share for share in found] == pytest.approx(SERIES[rate], abs=0.00051)


def test_karstens_metagame(tmp_path):
    rows = [",".join(map(str, [deck, share, *rates])) for deck, (share, rates, *_) in KARSTEN.items()]
    (tmp_path / "table.csv").write_text("\n".join(["Deck,Share %,GA,DR,MG,TA,DC,SA,O", *rows]))
    result = meta(tmp_path / "table.csv", rounds=8)
    for deck, (*_, vs_field, unbeaten) in KARSTEN.items():
        assert 100 * result.vs_field[deck] == pytest.approx(vs_field)
        assert 100 * result.records[deck][8] == pytest.approx(unbeaten, abs=0.00005)
    mix = {"Dimir Rogues": 5 / 23, "Mono-Green Food": 16 / 23, "Temur Adventures": 2 / 23}
    assert result.equilibrium == pytest.approx(dict.fromkeys(KARSTEN, 0) | mix)
    assert (result.unique, result.best_reply, result.warnings) == (True, "Selesnya Adventures", ())


@pytest.mark.parametrize(
    ("rounds", "shares"), [(2, (43.750, 41.016, 15.234)), (8, (6.967, 18.329, 74.703)), (16, (96.833, 3.159, 0.007))]
)
def test_the_unbeaten_field_turns_over(rounds, shares):
    result = meta(HANDS, shares={"Rock": 0.5, "Paper": 0.25, "Scissors": 0.25}, rounds=rounds)
    assert [100 * result.unbeaten_field[hand] for hand in HANDS] == pytest.approx(shares, abs=0.00051)


def test_floress_knockout():
    result = meta(HANDS, shares={"Rock": 2, "Paper": 1, "Scissors": 1}, knockout=True)
    assert result.knockout == pytest.approx({"Rock": 1 / 3, "Paper": 2 / 3, "Scissors": 0})
