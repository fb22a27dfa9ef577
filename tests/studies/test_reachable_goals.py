"""A goal that the engine can reach is never refused as hopeless."""

import pytest

from deckwright import InputError, parse_deck, solve

LANDS = "\n7 City of Brass\n20 Blank"
GHOST = '[[card]]\nname = "Ghost"\ntype_line = "Sorcery"\noracle_text = "Draw a card.\\n{}"'


@pytest.mark.parametrize(
    ("cards", "way", "turn"),
    [
        ("1 Ghost", "Plot {1}", 2),
        ("1 Ghost", "Foretell {1}", 3),
        ("1 Ghost\n1 Faithless Looting", "Madness {1}", 2),
        ("1 Shardless Agent\n10 City of Brass\n1 Ghost", "", 3),
    ],
)
def test_a_card_with_no_mana_cost(tmp_path, cards, way, turn):
    (tmp_path / "cards.toml").write_text(GHOST.format(way))
    assert solve(parse_deck(cards + LANDS, cards=[tmp_path / "cards.toml"]), goal="cast [Ghost]", turns=3).turn == turn


@pytest.mark.parametrize(
    ("cards", "sideboard", "goal", "turn"),
    [
        ("1 Vandalblast", "", "cast [Vandalblast]", 5),
        ("1 Cryptic Command", "", "cast [Cryptic Command]", 4),
        ("1 Llanowar Elves\n1 Repudiate // Replicate", "", "control [Llanowar Elves] >= 2", 2),
        ("1 Burning Wish", "\n\nSideboard\n1 Lava Spike", "cast [Lava Spike]", 3),
        ("1 Opt", "\n\nCompanion\n1 Yorion, Sky Nomad", "control [Yorion, Sky Nomad]", 5),
    ],
)
def test_other_ways(cards, sideboard, goal, turn):
    assert solve(parse_deck(cards + LANDS + sideboard), goal=goal, turns=5).turn == turn


@pytest.mark.parametrize(
    ("goal", "cause"), [("cast [Lava Spike]", "only in the sideboard"), ("control [Llanowar Elves] >= 2", "only 1")]
)
def test_without_those_ways_it_is_refused(goal, cause):
    with pytest.raises(InputError, match=cause):
        solve(parse_deck(f"1 Llanowar Elves{LANDS}\n\nSideboard\n1 Lava Spike"), goal=goal)
