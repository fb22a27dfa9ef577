from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from query_decks import DECK

from deckwright.errors import InputError
from deckwright.query.goal_reader import read_goal
from deckwright.query.goals import Both, Cast, Control, DealDamage, Either, HaveMana, Hold, Kill

RUNNER, PEAK = frozenset({"Runner"}), frozenset({"Peak"})


@pytest.mark.parametrize(
    ("text", "goal"),
    [
        ("kill", Kill()),
        (" KILL\n", Kill()),
        ("damage >= 12", DealDamage(12)),
        ("damage>12", DealDamage(13)),
        ("mana ≥ 6", HaveMana(6)),
        ("cast [Runner]", Cast(RUNNER)),
        ("cast[runner]>=4", Cast(RUNNER, 4)),
        ("cast [Slow Zap]", Cast(frozenset({"Slow Zap"}))),
        ("cast [Chief, the Boss]", Cast(frozenset({"Chief, the Boss"}))),
        ('cast ["Runner" or "Peak" or "Riddle"]', Cast(RUNNER)),
        ("control [Peak] = 3", Control(PEAK, 3, 3)),
        ("control [Peak] < 3", Control(PEAK, 0, 2)),
        ("control [#fast]", Control(RUNNER)),
        ("hand [Peak] <= 30", Hold(PEAK, 0, 30)),
        ("hand [Blank] > 1", Hold(frozenset({"Blank"}), 2)),
        ("kill or mana >= 2 and cast [Runner]", Either((Kill(), Both((HaveMana(2), Cast(RUNNER)))))),
        ("(kill or mana >= 2) and cast [Runner]", Both((Either((Kill(), HaveMana(2))), Cast(RUNNER)))),
        ("kill and (mana >= 2 and (cast [Runner]))", Both((Kill(), HaveMana(2), Cast(RUNNER)))),
    ],
)
def test_goals_are_read(text, goal):
    assert read_goal(text, DECK).goal == goal


@pytest.mark.parametrize(
    ("text", "marked", "message"),
    [
        ("win", "win", "expected a goal"),
        ("killer", "killer", "expected a goal"),
        ("[Runner]", "[", "expected a goal"),
        ("not kill", "not", r"control \[Card Name\] = 0"),
        ("cast Runner", "Runner", "expected a group in brackets"),
        ("cast [Runner", "[", "never closed"),
        ('cast ["Runner]', '"', "quote is never closed"),
        ("kill kill", "kill", 'expected "and" or "or"'),
        ("kill)", ")", "closes nothing"),
        ("damage 12", "12", "expected a comparison"),
        ("damage >= -1", "-", "expected a whole number"),
        ("damage = 12", "=", "Write >= 12"),
        ("damage >= 0", "0", "always true"),
        ("damage >= 1234567", "1234567", "too large"),
        ("mana >= 101", "101", "most mana"),
        ("hand [Peak] < 0", "0", "never true"),
        ("kill or cast [Black Lotus]", "Black Lotus", "not in the deck"),
        ("cast [t:creature pow>x]", "x", "whole number"),
        ("cast [t:wizard]", "[t:wizard]", "no card in the deck"),
        ("control [Runner] >= 5", "[Runner]", "only 4"),
        ("cast [Peak]", "[Peak]", "played and not cast"),
        ("cast [Blank]", "[Blank]", "no mana cost"),
        ("cast [Smite]", "[Smite]", "needs a target"),
        ("cast [Riddle]", "[Riddle]", "not modelled"),
        ("control [Riddle]", "[Riddle]", "not modelled"),
        ("control [t:instant]", "[t:instant]", "no card of this group can count: Smite is not a permanent"),
        ("hand [Chief, the Boss]", "[Chief, the Boss]", "command zone"),
        ("mana >= 1 or " * 8 + "kill", "kill", "more than 8 parts"),
        ("(" * 21 + "kill" + ")" * 21, "(", "more than 20 deep"),
    ],
)
def test_a_bad_goal_gets_a_caret_under_the_place(text, marked, message):
    with pytest.raises(InputError, match=message) as caught:
        read_goal(text, DECK)
    _, shown, carets = caught.value.cause.split("\n")
    assert shown[carets.index("^") : len(carets)] == marked


@pytest.mark.parametrize("text", ["", "kill and", "damage >="])
def test_a_goal_that_stops_short_gets_a_caret_at_its_end(text):
    with pytest.raises(InputError, match="expected") as caught:
        read_goal(text, DECK)
    assert caught.value.cause.split("\n")[2] == " " * (2 + len(text)) + "^"


def test_a_long_goal_is_refused_without_being_echoed():
    with pytest.raises(InputError, match="limit is 1,000") as caught:
        read_goal("kill or " * 1000, DECK)
    assert len(str(caught.value)) < 100


def test_notes_say_what_a_filter_counts():
    assert read_goal("cast [Runner]", DECK).notes == ()
    assert read_goal("control [t:land] >= 2", DECK).notes == (
        "control [t:land] counts: Dawn // Dusk Field; Peak. Copies of these count too, and other tokens do not.",
        "Dawn // Dusk Field counts for the goal whichever face is played.",
    )


PIECES = ["kill", "cast [", "control [", "mana", " or ", " and ", "t:", "c", "mv", "kw:", "o:", "Runner", "land"]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from([*PIECES, *'[]()"#-<>=:03 ²\u017f\x1b火']), max_size=10).map("".join))
def test_any_text_is_a_goal_or_an_input_error(text):
    for attempt in (text, f"hand [{text}]", f"hand [c:{text}]"):
        with suppress(InputError):
            read_goal(attempt, DECK)
