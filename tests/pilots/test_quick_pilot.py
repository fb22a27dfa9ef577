"""The quick pilot plays toward the goal with no knowledge of any one deck."""

import pytest
from puzzles import card, stacked

import deckwright

BEE = 'token(Bee, "Creature - Insect", power=1, toughness=1)'
CARDS = [
    card("Spring", "Artifact", "{0}", "activated(cost({0}), add_mana(R))"),
    card("Balm", "Artifact", "{0}", "activated(cost({0}), gain_life(1))"),
    card("Hive", "Artifact", "{0}", f"activated(cost({{0}}), create({BEE}))"),
    card("Cannon", "Artifact", "{0}", "activated(cost({3}), damage(1))"),
]


@pytest.fixture(autouse=True)
def _some_practice(monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_PRACTICE", "0.03")


def play(lines, games=60, **options):
    deck = deckwright.parse_deck(lines.replace("; ", "\n"))
    return deckwright.goldfish(deck, games=games, jobs=1, **{"keep": "lands"} | options)


@pytest.mark.parametrize(("name", "turn"), [("Balm", None), ("Hive", 2)])
def test_a_loop_is_left_once_it_gains_no_more(name, turn):
    deck = stacked(f"7 {name}", cards=CARDS, blanks=3)
    result = deckwright.goldfish(deck, turns=3, games=4, mulligan="none")
    assert result.undecided == 0
    assert next((when for when, share in result.by_turn.items() if share), None) == turn


def test_endless_mana_is_turned_into_a_win():
    deck = stacked("4 Spring; 3 Cannon", cards=CARDS, blanks=1)
    assert deckwright.goldfish(deck, turns=1, games=4, mulligan="none").by_turn[1] == 1


def test_an_outright_win_is_assembled():
    # Attacking with the Oracles alone takes over seven turns.
    result = play("24 Underground Sea; 18 Thassa's Oracle; 18 Demonic Consultation")
    assert result.by_turn[6] > 0.6
    assert result.lost < 0.05


def test_a_storm_spell_is_cast_last():
    deck = stacked("Mountain; Grapeshot; 5 Lotus Petal", blanks=0)
    assert deckwright.goldfish(deck, goal="damage >= 6", turns=1, games=1, mulligan="none").by_turn[1] == 1


def test_it_ramps_toward_a_dear_spell():
    def soonest(filler):
        lines = f"26 Forest; 10 Primeval Titan; 24 {filler}"
        return play(lines, goal="cast [Primeval Titan]").by_turn

    assert soonest("Blank")[5] == 0
    assert soonest("Llanowar Elves")[4] > 0.5


def test_it_tutors_for_the_missing_land():
    lands = ("Urza's Mine", "Urza's Power Plant", "Urza's Tower")
    lines = "; ".join(f"4 {land}" for land in lands) + "; 12 Wastes; 36 Expedition Map"
    assert play(lines, goal=" and ".join(f"control [{land}]" for land in lands)).by_turn[6] > 0.9


@pytest.mark.parametrize("goal", ["kill", "mana >= 5"])
def test_a_permanent_is_given_up_for_a_card_in_the_next_upkeep(goal):
    def mean_turn(filler):
        return play(f"20 Mountain; 20 Lightning Bolt; 20 {filler}", goal=goal, turns=20).mean_turn

    assert mean_turn("Mishra's Bauble") < mean_turn("Blank") - 1


def test_a_loop_reads_as_one_step_and_the_win_has_no_idle_move():
    deck = stacked("2 Spring; 2 Cannon; 2 Balm; Hive", cards=CARDS, blanks=1)
    for game in deckwright.goldfish(deck, turns=1, games=3, sample=3, mulligan="none").samples:
        line = [step.text for step in game.steps]
        assert game.turn == 1
        assert any(text.startswith("Repeat the last") for text in line)
        assert len(line) < 25
        assert not any("Activate Balm" in text or "Activate Hive" in text for text in line)


def test_it_builds_doomsday_piles(monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_PRACTICE", "0.1")
    # The pile must hold a cantrip or two above the Oracle, and the hand the first cantrip and the mana.
    lines = "20 Underground Sea; 8 Doomsday; 10 Dark Ritual; 8 Lotus Petal; 12 Gitaxian Probe; 2 Thassa's Oracle"
    assert play(lines, games=1_000, turns=4, keep=(), mulligan="none").by_turn[3] > 0.55
