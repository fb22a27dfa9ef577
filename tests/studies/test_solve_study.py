import pytest

from deckwright import InputError, parse_deck, solve

# With one Mountain, a Bolt a turn; the second Mountain is the ninth card.
STACK = "1 Mountain\n6 Lightning Bolt\n1 Blank\n1 Mountain\n51 Blank"


@pytest.mark.parametrize(("on", "turn"), [("play", 4), ("draw", 3)])
def test_the_list_is_read_in_order(on, turn):
    result = solve(parse_deck(STACK), goal="damage >= 15", on=on)
    assert (result.turn, result.proved) == (turn, True)
    assert result.line[-1].startswith(f"Turn {turn}: ")


def test_no_line_is_told_apart_from_giving_up():
    impossible = solve(parse_deck(STACK))  # six Bolts deal 18
    assert (impossible.turn, impossible.proved) == (None, True)
    assert not solve(parse_deck(STACK), goal="damage >= 15", budget=1).proved


def test_a_stack_that_runs_out_is_pointed_out():
    result = solve(parse_deck("7 Mountain"), goal="mana >= 3")
    assert result.turn is None
    assert any("only 7 cards" in sentence for sentence in result.assumptions)


def test_a_stack_is_on_the_play_or_on_the_draw():
    with pytest.raises(InputError, match="play, draw"):
        solve(parse_deck(STACK), on="both")
